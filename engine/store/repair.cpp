#include "store/repair.hpp"

#include <algorithm>
#include <charconv>

#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"
#include "plan/inputs.hpp"
#include "store/journal.hpp"
#include "store/migration.hpp"
#include "store/table_file.hpp"
#include "store/tables.hpp"

namespace boardbench::store {
namespace {

namespace fs = std::filesystem;

class Repair {
 public:
  Repair(Folder& folder, const plan::Plan& plan) : folder_(folder), plan_(plan) {}

  Repaired run() {
    const Manifest manifest = read_manifest(path_of(manifest_file), plan_.workloads);
    const std::string journal = read_file(path_of(journal_file));
    const Replay found = replay(journal);
    history_ = found.history;
    refuse_foreign_journal();
    for (const Workload* workload : plan_.workloads) refuse_lost_runs(runs_table(*workload));

    if (found.outdated) complete_runs(history_, plan_, folder_.path());
    repair_journal(journal, found);
    for (const Table* table : logged_tables(plan_)) repair_logged(*table);
    repair_derived();
    for (const InputFile& input : plan_.inputs) repair_copy(input);
    if (manifest.upgraded_text) folder_.replace(manifest_file, *manifest.upgraded_text);
    return {history_, to_rebuild_};
  }

 private:
  [[nodiscard]] fs::path path_of(std::string_view name) const { return folder_.path() / name; }

  /// Moves the file out of the way, and says so with what becomes of the table.
  void set_aside(const std::string& name, std::string_view outcome) const {
    if (!fs::exists(path_of(name))) return log::warn("{} is missing; {}", name, outcome);
    const fs::path place = folder_.place_aside(name);
    fs::rename(path_of(name), place);
    log::warn_even_if_quiet(fmt::format("{} is not as it was written, so it is set aside as {}; {}",
                                        name, place.string(), outcome));
  }

  void refuse_foreign_journal() const {
    if (history_.fits(plan_)) return;
    throw InputError("{} belongs to another sweep; put back this folder's own",
                     path_of(journal_file).string());
  }

  /// A run's row is written after its commit, so a row with no commit means that the journal has
  /// lost it.
  void refuse_lost_runs(const Table& table) const {
    if (!fs::is_regular_file(path_of(table.file))) return;
    LineReader lines(path_of(table.file));
    const bool may_be_ahead = writes_rows_before_commits(lines.next().value_or(""));
    std::set<std::size_t> lost;
    while (const auto line = lines.next()) {
      const std::string_view digits = trimmed(*line, "\"");
      std::size_t run = 0;
      std::from_chars(digits.begin(), digits.end(), run);
      if (run > 0 && run <= plan_.runs.size() && !history_.runs.contains(run - 1)) lost.insert(run);
    }
    if (may_be_ahead) lost.erase(history_.runs.size() + 1);
    if (lost.empty()) return;
    throw InputError(
        "{0} is damaged: it lacks {1} of the runs in {2}, from run {3}. Put back a whole copy of "
        "it; or, to have just those runs measured again, move {2} to another folder",
        path_of(journal_file).string(), lost.size(), table.file, *lost.begin());
  }

  void repair_journal(const std::string& journal, const Replay& found) {
    if (found.damaged) {
      const fs::path place = folder_.place_aside(journal_file);
      replace_file(place, journal);
      log::warn("{} has a torn or damaged line, so a copy is set aside as {}", journal_file,
                place.string());
    }
    // The lost line may have told which recorded rows a later commit covers.
    if (found.has_gap) forget_passes();
    const std::vector<const Table*> logged = logged_tables(plan_);
    std::erase_if(history_.extents, [&](const auto& extent) {
      return std::ranges::count(logged, extent.first, &Table::file) == 0;
    });

    const bool is_plain =
        journal.empty() || (journal.ends_with('\n') && with_plain_line_ends(journal) == journal);
    if (found.damaged || found.outdated || !is_plain) {
      folder_.replace_journal(compact_journal(history_));
    }
  }

  void forget_passes() {
    history_.passes.clear();
    for (const auto& job : plan_.jobs) {
      for (const Table* table : job->parts.pass.tables) history_.extents.erase(table->file);
    }
  }

  void repair_logged(const Table& table) {
    const auto covered = history_.extents.find(table.file);
    if (covered == history_.extents.end()) return clear_uncommitted(table);
    const plan::Extent extent = covered->second;
    if (!restore_bytes(table, extent)) return give_up(table);
    cut_tail(table, extent.length);
    add_new_columns(table, extent);
  }

  /// For a table that no commit covers yet.
  void clear_uncommitted(const Table& table) const {
    const fs::path path = path_of(table.file);
    if (!fs::exists(path)) return;
    const std::string header = csv_header(table.columns);
    const bool has_no_rows =
        length_of(path) <= 2 * header.size() &&
        header.starts_with(trimmed(with_plain_line_ends(read_file(path)), "\n"));
    if (!has_no_rows) return set_aside(table.file, "no commit covers its rows");
    fs::remove(path);
  }

  /// Makes the file begin with the bytes that the extent covers, if they are anywhere to be had.
  bool restore_bytes(const Table& table, plan::Extent extent) {
    const fs::path path = path_of(table.file);
    if (starts_with_extent(path, extent)) return true;
    if (starts_with_extent(draft_of(path), extent)) {
      fs::rename(draft_of(path), path);
      return true;
    }
    if (!starts_with_lines_of(path, extent)) return false;
    TableDraft draft(folder_, table.file);
    for (LineReader lines(path); const auto line = lines.next();) draft.append(*line);
    draft.install();
    return true;
  }

  /// What follows the last commit is either the rest of a killed write or the user's own.
  void cut_tail(const Table& table, std::uint64_t length) const {
    const fs::path path = path_of(table.file);
    if (length_of(path) == length) return;
    File old(path, File::Mode::read);
    old.seek(length);
    const fs::path place = folder_.place_aside(table.file);
    File tail(place, File::Mode::append);
    for (std::string bytes; !(bytes = old.read(1 << 20)).empty();) tail.append(bytes);
    tail.sync();
    File(path, File::Mode::append).truncate(length);
    log::warn_even_if_quiet(
        fmt::format("{} ends in rows that no commit covers; they are set aside as {}", table.file,
                    place.string()));
  }

  void add_new_columns(const Table& table, plan::Extent extent) {
    RowReader rows(path_of(table.file), table, extent);
    if (!rows.lacks_columns()) return;
    TableDraft draft(folder_, table.file);
    draft.append(csv_header(table.columns));
    while (const auto row = rows.next()) draft.append(*row);
    draft.commit(history_);
  }

  void give_up(const Table& table) {
    if (!table.order.empty()) {
      to_rebuild_.push_back(&table);
      return set_aside(table.file, "its rows are recorded again");
    }
    set_aside(table.file, "the times of the runs are kept, but their rows in it stay absent");
    TableDraft draft(folder_, table.file);
    draft.append(csv_header(table.columns));
    draft.commit(history_);
  }

  /// A file that is the start of what the journal gives, in any format version, holds nothing else.
  void repair_derived() const {
    const auto is_outdated = [&](const std::string& name, const std::string& found) {
      for (int version = 1; version < format_version; ++version) {
        if (derived_tables(plan_, history_, version).at(name).starts_with(found)) return true;
      }
      return false;
    };
    for (const auto& [name, text] : derived_tables(plan_, history_)) {
      if (fs::exists(path_of(name))) {
        const std::string found = with_plain_line_ends(read_file(path_of(name)));
        if (!text.starts_with(found) && !is_outdated(name, found)) {
          set_aside(name, "it is written anew from the journal");
        }
      } else if (!history_.runs.empty()) {
        log::warn("{} is missing; it is written anew from the journal", name);
      }
      folder_.replace(name, text);
    }
  }

  void repair_copy(const InputFile& input) const {
    const fs::path path = path_of(input.copy);
    if (fs::exists(path) && input_checksum(read_file(path)) == input_checksum(input.text)) return;
    set_aside(input.copy, "it is copied again from " + input.label());
    folder_.replace(input.copy, input.text);
  }

  Folder& folder_;
  const plan::Plan& plan_;
  plan::History history_;
  std::vector<const Table*> to_rebuild_;
};

}  // namespace

Repaired repair(Folder& folder, const plan::Plan& plan) { return Repair(folder, plan).run(); }

void load_recorded_inputs(std::vector<InputFile>& inputs, const fs::path& folder,
                          const Manifest& manifest) {
  for (InputFile& input : inputs) {
    const fs::path copy = folder / input.copy;
    const auto recorded = manifest.input_checksums.find(input.copy);
    const auto is_recorded = [&](const std::string& text) {
      return recorded == manifest.input_checksums.end() || recorded->second == input_checksum(text);
    };
    const bool has_copy = fs::exists(copy) && is_recorded(input.text = plan::read_input(copy));
    const bool has_original = input.source != "-" && fs::is_regular_file(input.source);
    if (has_copy && !has_original) continue;

    const std::string original = has_original ? plan::read_input(input.source) : "";
    if (!has_copy && !(has_original && is_recorded(original))) {
      throw InputError("{} is missing or damaged; put back the file that it is a copy of",
                       copy.string());
    }
    if (has_copy && input_checksum(original) != input_checksum(input.text)) {
      throw InputError("--resume: {} has changed since the sweep began", input.source);
    }
    input.text = original;
  }
}

plan::Plan recorded_plan(const fs::path& folder, const Manifest& manifest) {
  std::vector<InputFile> inputs = plan::list_inputs(manifest.request.blocks);
  load_recorded_inputs(inputs, folder, manifest);
  return plan::make_plan(manifest.request, manifest.environment, std::move(inputs));
}

}  // namespace boardbench::store

#include "store/store.hpp"

#include "core/csv.hpp"
#include "store/journal.hpp"
#include "store/manifest.hpp"
#include "store/repair.hpp"
#include "store/table_file.hpp"
#include "store/tables.hpp"

namespace boardbench::store {

void set_up(Folder& folder, const plan::Plan& plan, const Files& conclusions,
            std::string_view manifest) {
  for (const InputFile& input : plan.inputs) folder.replace(input.copy, input.text);
  folder.replace(jobs_file, derived_tables(plan, {}).at(std::string(jobs_file)));
  for (const auto& [name, text] : conclusions) folder.replace(name, text);
  folder.replace(manifest_file, manifest);
}

Store::Store(const plan::Plan& plan, Folder* folder) : plan_(plan), folder_(folder) {
  if (folder_ == nullptr) return;
  Repaired repaired = repair(*folder_, plan_);
  history_ = std::move(repaired.history);
  to_rebuild_ = repaired.to_rebuild;
  note_references(history_);
  note_fingerprints(folder_->path(), plan_.environment);
  journal_length_ = length_of(folder_->path() / journal_file);
  compact_length_ = compact_journal(history_).size();
  compact_if_long();
  begin_tables();
}

void Store::move_into(std::unique_ptr<Folder> folder) {
  own_folder_ = std::move(folder);
  folder_ = own_folder_.get();
  begin_tables();
  commit(history_);
}

void Store::begin_tables() {
  for (const Table* table : logged_tables(plan_)) {
    if (!history_.extents.contains(table->file)) append(*table, csv_header(table->columns));
  }
  sync_folder(folder_->path());
}

const RunRecord* Store::reference_run(const Job& job) const {
  const auto found = reference_runs_.find(job.number);
  if (found == reference_runs_.end()) return nullptr;
  const RunRecord& run = history_.runs.at(found->second);
  return run.revision == job.revision && run.is_complete() ? &run : nullptr;
}

void Store::note_references(const plan::History& entry) {
  for (const auto& [run, record] : entry.runs) {
    if (record.is_complete()) reference_runs_[plan_.job_of(run).number] = run;
  }
}

int Store::platform_of(const exec::Machine& machine) {
  return folder_ == nullptr ? 1 : register_platform(folder_->path(), machine);
}

File& Store::file(const std::string& name) {
  return files_.try_emplace(name, folder_->path() / name, File::Mode::append).first->second;
}

void Store::append(const Table& table, std::string_view rows) {
  if (folder_ == nullptr || rows.empty()) return;
  const auto committed = history_.extents.find(table.file);
  const plan::Extent before =
      committed == history_.extents.end() ? plan::Extent{} : committed->second;
  extend(grown_.try_emplace(table.file, before).first->second, rows);
  file(table.file).append(rows);
}

void Store::commit(plan::History entry) {
  for (const auto& [name, extent] : grown_) file(name).sync();
  entry.extents = std::exchange(grown_, {});
  const bool is_in_order = entry.runs.empty() || history_.runs.empty() ||
                           entry.runs.begin()->first > history_.runs.rbegin()->first;
  write_journal(entry);
  if (folder_ != nullptr) write_runs(entry, is_in_order);
  if (folder_ != nullptr && (entry.last_round || !entry.dropped.empty())) {
    note_planned_runs(folder_->path(), history_.runs.size() + history_.missing_runs(plan_).size());
  }
  note_references(entry);
}

void Store::add_checkpoint(std::size_t run, const plan::Checkpoint& checkpoint) {
  write_journal({.checkpoints = {{run, checkpoint}}});
}

void Store::write_journal(const plan::History& entry) {
  history_.apply(entry);
  if (folder_ == nullptr) return;
  const std::string line = journal_line(entry);
  folder_->append_to_journal(line);
  journal_length_ += line.size();
  compact_if_long();
}

/// The journal is never much over twice as long as it need be, and compacting it costs no more than
/// writing it did.
void Store::compact_if_long() {
  constexpr std::uint64_t slack = 16 << 10;
  if (journal_length_ <= 2 * compact_length_ + slack) return;
  const std::string journal = compact_journal(history_);
  folder_->replace_journal(journal);
  journal_length_ = compact_length_ = journal.size();
}

/// The run tables follow the journal, and need no syncing, since it can give them again.
void Store::write_runs(const plan::History& entry, bool is_in_order) {
  if (!is_in_order) {
    for (const auto& [name, text] : derived_tables(plan_, history_)) {
      files_.erase(name);
      folder_->replace(name, text);
    }
    return;
  }
  const auto add = [&](const Table& table, std::string_view rows) {
    if (!exists(folder_->path() / table.file))
      folder_->replace(table.file, csv_header(table.columns));
    file(table.file).append(rows);
  };
  for (const auto& [run, record] : entry.runs) {
    const Job& job = plan_.job_of(run);
    derive_rows(plan_, run, record, runs_table(*job.place.workload),
                !reference_runs_.contains(job.number), add);
  }
}

void Store::end_rounds(int round, std::string_view ended_by) {
  if (folder_ != nullptr) note_last_round(folder_->path(), round, ended_by);
  commit({.last_round = round});
}

bool Store::lacks_prepared_file(const Job& job) const {
  const auto& preparation = job.parts.preparation;
  return folder_ != nullptr && preparation && !exists(folder_->path() / preparation->file());
}

void Store::add_prepared_file(const Job& job) {
  if (!lacks_prepared_file(job)) return;
  folder_->replace(job.parts.preparation->file(), job.parts.preparation->text());
}

void Store::rebuild(
    const Table& table,
    const std::function<bool(const std::function<void(std::string_view)>&)>& write) {
  TableDraft draft(*folder_, table.file);
  draft.append(csv_header(table.columns));
  if (write([&](std::string_view rows) { draft.append(rows); })) draft.commit(history_);
}

void Store::replace(const Files& files) const {
  if (folder_ == nullptr) return;
  for (const auto& [name, text] : files) folder_->replace(name, text);
}

}  // namespace boardbench::store

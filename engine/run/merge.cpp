#include "run/merge.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <queue>

#include "core/error.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"
#include "store/manifest.hpp"
#include "store/shard_set.hpp"
#include "store/store.hpp"
#include "store/table_file.hpp"
#include "store/tables.hpp"

namespace boardbench::run {
namespace {

namespace fs = std::filesystem;

void refuse_to_write_inside(const store::ShardSet& set, const fs::path& out) {
  const fs::path target = fs::weakly_canonical(fs::absolute(out));
  for (const store::ShardFolder& shard : set.shards) {
    const fs::path home = fs::canonical(shard.path);
    if (std::ranges::mismatch(home, target).in1 != home.end()) continue;
    throw InputError("--out: {} is inside the shard {}, which merge leaves untouched", out.string(),
                     shard.path.string());
  }
}

void give_up_if(const std::stop_token& stop) {
  if (stop.stop_requested()) throw std::runtime_error("interrupted, so nothing was merged");
}

void judge_sums(store::ShardSet& set) {
  for (auto& [run, record] : set.sum.runs) {
    const Job& job = set.plan.job_of(run);
    const std::optional<std::string> fault = job.as_tasks()->find_fault(record.tally);
    record.status = fault ? Status::wrong : Status::ok;
    if (!fault) continue;
    const std::string message =
        fmt::format("run {} ({}) is wrong: {}", run + 1, job.description, *fault);
    log::error("{}", message);
    set.sum.warnings.insert({"wrong", job.number, run + 1, message});
  }
}

/// One shard's next row of a table, and its place in the table's order.
struct Cursor {
  store::RowReader rows;
  std::string row{};
  std::vector<std::uint64_t> key{};

  /// False at the end.
  bool advance(const std::vector<std::size_t>& key_columns) {
    std::optional<std::string> next = rows.next();
    if (!next) return false;
    row = std::move(*next);
    const std::vector<std::string_view> fields = split(row, ',');
    key.clear();
    for (const std::size_t column : key_columns) {
      std::from_chars(fields.at(column).begin(), fields.at(column).end(), key.emplace_back());
    }
    return true;
  }
};

/// Each shard's rows are in order, so they are merged as streams.
void interleave_rows(const store::ShardSet& set, const Table& table, store::Store& store,
                     const std::stop_token& stop) {
  constexpr std::size_t buffers = 64 << 20;
  constexpr std::size_t chunk = 1 << 18;
  std::vector<std::size_t> key_columns;
  key_columns.reserve(table.order.size());
  for (const std::string& name : table.order) {
    key_columns.push_back(std::ranges::find(table.columns, name, &Column::name) -
                          table.columns.begin());
  }

  const auto later = [](const Cursor* a, const Cursor* b) { return a->key > b->key; };
  std::priority_queue<Cursor*, std::vector<Cursor*>, decltype(later)> heads;
  std::deque<Cursor> cursors;
  for (const store::ShardFolder& folder : set.shards) {
    if (!folder.extents.contains(table.file)) continue;
    cursors.push_back(
        {store::RowReader(folder.path / table.file, table, folder.extents.at(table.file),
                          std::min(chunk, buffers / set.shards.size()))});
    if (cursors.back().advance(key_columns)) heads.push(&cursors.back());
  }
  std::string rows;
  while (!heads.empty()) {
    give_up_if(stop);
    Cursor* cursor = heads.top();
    heads.pop();
    rows += cursor->row;
    if (cursor->advance(key_columns)) heads.push(cursor);
    if (rows.size() >= chunk || heads.empty()) store.append(table, std::exchange(rows, {}));
  }
}

/// Writes in `path` the folder that is then moved to `out`.
Outcome write_merged(const store::ShardSet& set, const fs::path& path, const fs::path& out,
                     const std::stop_token& stop) {
  store::Folder folder(path, /*resume=*/false, set.plan.workloads);
  Words machines;
  for (const store::ShardFolder& shard : set.shards) machines.push_back(shard.machine_json);
  set_up(folder, set.plan, {},
         store::merged_manifest_text(set.plan, machines, set.platforms_json, out));
  for (const auto& job : set.plan.jobs) {
    if (!job->parts.preparation) continue;
    const std::string name = job->parts.preparation->file();
    const fs::path original = set.shards.front().path / name;
    if (fs::exists(original)) folder.replace(name, read_file(original));
  }

  store::Store store(set.plan, &folder);
  for (const Table* table : store::logged_tables(set.plan)) {
    if (!table->order.empty()) interleave_rows(set, *table, store, stop);
  }
  store.commit(set.sum);
  analysis::Conclusions conclusions = analysis::conclude(set.plan, store.history());
  store.replace(csv_files(conclusions));
  return {store.take_history(), std::move(conclusions)};
}

/// The manifest goes last, since it makes the folder a sweep's.
void move_contents(const fs::path& from, const fs::path& to) {
  const std::vector<fs::path> entries{fs::directory_iterator(from), fs::directory_iterator()};
  for (const fs::path& entry : entries) {
    if (entry.filename() != store::manifest_file) fs::rename(entry, to / entry.filename());
  }
  fs::rename(from / store::manifest_file, to / store::manifest_file);
  fs::remove(from);
  sync_folder(to);
}

}  // namespace

Merged merge(const std::vector<fs::path>& shards, const fs::path& out, Workloads workloads,
             ChangedFiles files, const std::stop_token& stop) {
  store::ShardSet set = store::read_shards(shards, workloads, files);
  refuse_to_write_inside(set, out);
  give_up_if(stop);
  const bool is_new = !fs::exists(out);
  const store::Folder locked(out, /*resume=*/false, workloads);
  judge_sums(set);
  for (const plan::Warning& doubt : doubts_about(set.plan, set.sum)) {
    log::warn_even_if_quiet(doubt.message);
  }

  const fs::path draft = out / ".merging";
  fs::remove_all(draft);
  try {
    Outcome outcome = write_merged(set, draft, out, stop);
    give_up_if(stop);
    move_contents(draft, out);
    return {std::move(set.plan), std::move(outcome)};
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(draft, ignored);
    fs::remove(out / store::journal_file, ignored);
    if (is_new) fs::remove(out, ignored);
    throw;
  }
}

}  // namespace boardbench::run

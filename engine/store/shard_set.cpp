#include "store/shard_set.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/csv.hpp"
#include "core/error.hpp"
#include "store/journal.hpp"
#include "store/repair.hpp"
#include "store/table_file.hpp"
#include "store/tables.hpp"

namespace boardbench::store {
namespace {

namespace fs = std::filesystem;

std::string label(const ShardFolder& folder) {
  return fmt::format("shard {} ({})", plan::to_text(folder.shard), folder.path.string());
}

/// Empties each part of the setting in which the two differ. No device would be read as the CPU.
void keep_common(RunRecord& sum, const RunRecord& part) {
  for (const Axis& axis : axes()) {
    if (axis.of(sum.setting) == axis.of(part.setting)) continue;
    axis.set(sum.setting, axis.needs == Axis::Needs::device ? Cell("mixed") : Cell());
  }
  if (sum.platform != part.platform) sum.platform = 0;
}

class ShardReader {
 public:
  ShardReader(Workloads workloads, ChangedFiles files) : workloads_(workloads), files_(files) {}

  void add(const fs::path& path) {
    const Manifest manifest = read_manifest(path / manifest_file, workloads_);
    if (!manifest.shard) {
      throw InputError("{} is not a shard: it was run without --shard", path.string());
    }
    if (set_.shards.empty()) {
      first_blocks_ = manifest.blocks;
      set_.plan = recorded_plan(path, manifest);
      for (const InputFile& input : set_.plan.inputs)
        checksums_[input.copy] = input_checksum(input.text);
    }
    ShardFolder& folder =
        set_.shards.emplace_back(ShardFolder{path, *manifest.shard, {}, manifest.machine_json});
    if (!fs::exists(path / journal_file)) {
      throw InputError("{} is damaged: it has no {}", label(folder), journal_file);
    }
    if (is_in_use(path)) throw InputError("{} is unfinished: it is still running", label(folder));
    const Replay found = replay(read_file(path / journal_file));
    folder.extents = found.history.extents;

    if (const auto why = why_foreign(folder, manifest, found.history)) {
      throw InputError("{} is foreign to {}: {}", label(folder), label(set_.shards.front()), *why);
    }
    if (const auto why = why_unfinished(folder, found)) {
      throw InputError("{} is unfinished: {}", label(folder), *why);
    }
    note_witnesses(found.history, manifest);
    add_up(found.history, manifest);
  }

  ShardSet finish() {
    std::ranges::stable_sort(set_.shards, {},
                             [](const ShardFolder& folder) { return folder.shard.index; });
    check_each_once();
    return std::move(set_);
  }

 private:
  [[nodiscard]] std::optional<std::string> why_foreign(const ShardFolder& folder,
                                                       const Manifest& manifest,
                                                       const plan::History& history) const {
    if (folder.shard.count != set_.shards.front().shard.count)
      return "the number of shards differs";
    // Shards may have been moved, or made on other machines; fingerprints compare their programs.
    const auto may_differ = [](std::size_t, const Option& option) {
      return option.scope == Scope::measure || option.name == "folder";
    };
    if (auto other = plan::find_difference(first_blocks_, manifest.blocks, may_differ))
      return other;

    for (const InputFile& input : set_.plan.inputs) {
      const auto recorded = manifest.input_checksums.find(input.copy);
      const std::uint32_t checksum = recorded != manifest.input_checksums.end()
                                         ? recorded->second
                                         : input_checksum(read_file(folder.path / input.copy));
      if (checksum != checksums_.at(input.copy)) return fmt::format("its {} differs", input.name);
    }
    if (!set_.plan.inputs.empty() && manifest.environment.format != set_.plan.environment.format &&
        !std::ranges::equal(recorded_plan(folder.path, manifest).jobs, set_.plan.jobs, {},
                            &Job::job_cells, &Job::job_cells)) {
      return "another release planned it, and read other jobs from its input files";
    }
    for (const auto& job : set_.plan.jobs) {
      const auto& theirs = manifest.environment.fingerprints;
      if (!theirs.contains(job->number)) continue;
      if (const auto change = find_change(job->fingerprint, theirs.at(job->number), files_)) {
        return fmt::format("for {}, {}", job->description, *change);
      }
    }
    if (!history.fits(set_.plan)) return "its journal belongs to another sweep";
    for (const auto& [run, record] : history.runs) {
      const Job& job = set_.plan.job_of(run);
      if (record.revision == job.revision) continue;
      return fmt::format("it ran revision {} of {}, not {}; see --revision", record.revision,
                         job.method, job.revision);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> why_unfinished(const ShardFolder& folder,
                                                          const Replay& found) const {
    const plan::Plan& plan = set_.plan;
    const plan::History& history = found.history;
    if (history.runs.size() != plan.runs.size()) {
      return fmt::format("{} of its {} runs are done; finish it with --resume", history.runs.size(),
                         plan.runs.size());
    }
    for (const auto& [run, record] : history.runs) {
      if (record.status == Status::partial) continue;
      return fmt::format("run {} ended as {}; {}", run + 1, name_of(record.status),
                         record.status != Status::wrong ? "finish it with --resume"
                                                        : "run the shard again in a new folder");
    }
    for (const auto& job : plan.jobs) {
      if (history.lacks_pass(*job) || (found.has_gap && job->parts.pass.kind != PassKind::none)) {
        return fmt::format("job {} is not recorded yet; finish it with --resume", job->number);
      }
    }
    for (const Table* table : logged_tables(plan)) {
      const auto extent = history.extents.find(table->file);
      if (table->order.empty() || extent == history.extents.end()) continue;
      if (starts_with_lines_of(folder.path / table->file, extent->second)) continue;
      return fmt::format("{} is missing or changed; --resume writes it anew", table->file);
    }
    return std::nullopt;
  }

  /// Each job's fingerprint keeps the longest list of witnesses so far. Every shard answers the
  /// start of one list, so later shards are compared on all that any earlier one finished.
  void note_witnesses(const plan::History& history, const Manifest& manifest) {
    for (const auto& [run, record] : history.runs) {
      Job& job = *set_.plan.jobs[set_.plan.job_of(run).number - 1];
      const auto found = manifest.environment.fingerprints.find(job.number);
      if (found == manifest.environment.fingerprints.end()) continue;
      const Fingerprint& shards = found->second;
      Fingerprint& sum = job.fingerprint;
      const bool is_alone = manifest.shard->count == 1;
      sum.unwitnessed |=
          shards.unwitnessed || !(is_alone || overlap(sum.witnesses, shards.witnesses));
      sum.unverified |= plan::may_hold_shifted_answers(manifest.environment, job, record);
      if (shards.witnesses.size() > sum.witnesses.size()) sum.witnesses = shards.witnesses;
      set_.plan.environment.fingerprints[job.number] = sum;
    }
  }

  /// The platform's number among those of all shards.
  int renumber(int platform, const Manifest& manifest) {
    Words& known = set_.platforms_json;
    const std::string& json = manifest.platforms_json.at(platform - 1);
    if (std::ranges::count(known, json) == 0) known.push_back(json);
    return static_cast<int>(std::ranges::find(known, json) - known.begin()) + 1;
  }

  void add_up(const plan::History& history, const Manifest& manifest) {
    for (auto [run, part] : history.runs) {
      part.platform = renumber(part.platform, manifest);
      part.timing = Timing::merged;
      part.wall_s = 0;
      part.load = {};
      part.waiting.reset();
      part.startup_s.reset();
      part.tally.nodes = 0;  // A shard that was resumed has none.
      const auto [entry, is_first] = set_.sum.runs.try_emplace(run, part);
      if (is_first) continue;
      RunRecord& sum = entry->second;
      keep_common(sum, part);
      sum.threads_used += part.threads_used;
      sum.tasks += part.tasks;
      sum.tasks_done += part.tasks_done;
      sum.cpu_s = to_nanosecond(sum.cpu_s + part.cpu_s);
      sum.tally += part.tally;
    }
    for (const auto& [job, part] : history.passes) {
      plan::PassRecord& sum = set_.sum.passes[job];
      sum.revision = part.revision;
      sum.finished = true;
      sum.tasks_done += part.tasks_done;
      sum.tally += part.tally;
      sum.wrong = sum.wrong || part.wrong;
    }
    set_.sum.apply({.attempts = history.attempts});
  }

  void check_each_once() const {
    constexpr std::size_t most_named = 20;
    const std::uint64_t count = set_.shards.front().shard.count;
    std::vector<const ShardFolder*> by_index(count);
    for (const ShardFolder& folder : set_.shards) {
      if (const ShardFolder* twin = std::exchange(by_index[folder.shard.index], &folder)) {
        throw InputError("{} is repeated: it is also in {}", label(folder), twin->path.string());
      }
    }
    Words missing;
    for (std::uint64_t index = 0; index < count && missing.size() < most_named; ++index) {
      if (by_index[index] == nullptr) missing.push_back(plan::to_text(Shard{index, count}));
    }
    if (missing.empty()) return;
    const std::uint64_t absent = count - set_.shards.size();
    throw InputError("{} of {} shards missing: {}{}", absent, count, fmt::join(missing, ", "),
                     absent > most_named ? ", ..." : "");
  }

  Workloads workloads_;
  ChangedFiles files_;
  std::vector<plan::Block> first_blocks_;
  std::map<std::string, std::uint32_t> checksums_;  // Of the first shard's inputs.
  ShardSet set_;
};

}  // namespace

ShardSet read_shards(const std::vector<fs::path>& folders, Workloads workloads,
                     ChangedFiles files) {
  ShardReader reader(workloads, files);
  for (const fs::path& given : folders) {
    for (const fs::path& path : find_folders(given)) reader.add(path);
  }
  return reader.finish();
}

}  // namespace boardbench::store

// `boardbench status`: the state of results folders, and the commands that continue them.
// It takes no lock for longer than a glance and writes nothing, so it is safe beside a run.
#include <fmt/ranges.h>

#include <map>

#include "cli/commands.hpp"
#include "cli/output/terminal.hpp"
#include "core/error.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"
#include "run/forecast.hpp"
#include "run/runner.hpp"
#include "store/journal.hpp"
#include "store/repair.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

namespace fs = std::filesystem;

const Columns status_columns{
    {"folder", Type::text},
    {"shard", Type::text},
    {"state", Type::text},
    {.name = "runs_done", .heading = "runs done"},
    {.name = "runs", .heading = "of"},
    {.name = "next", .type = Type::text, .heading = "next run"},
    {.name = "tasks_done", .heading = "tasks done"},
    {.name = "tasks", .heading = "of"},
    {.name = "cpu_s", .type = Type::seconds, .heading = "CPU so far"},
    {.name = "left_s", .type = Type::seconds, .heading = "time left"},
    {"note", Type::text},
};

/// The command that runs the sweep of a folder's manifest.
std::string sweep_command(const fs::path& folder, const plan::Plan& plan, std::string_view rest) {
  const bool starts_programs = std::ranges::any_of(
      plan.blocks, [](const plan::Block& block) { return block.workload->starts_programs; });
  const fs::path manifest =
      (folder.native().starts_with('-') ? "." / folder : folder) / store::manifest_file;
  return fmt::format("boardbench sweep {} {} --resume{}", shell_word(manifest.string()), rest,
                     starts_programs ? " --allow-commands" : "");
}

/// "3,5-9", as `sbatch --array` takes them.
std::string as_ranges(const exec::Ranges& ranges) {
  Words words;
  for (const Range range : ranges) {
    words.push_back(range.size() == 1 ? fmt::to_string(range.begin)
                                      : fmt::format("{}-{}", range.begin, range.end - 1));
  }
  return fmt::format("{}", fmt::join(words, ","));
}

double cpu_so_far(const plan::History& history) {
  double cpu_s = 0;
  for (const auto& [run, record] : history.runs) {
    if (!history.checkpoints.contains(run)) cpu_s += record.cpu_s;
  }
  for (const auto& [run, checkpoint] : history.checkpoints) cpu_s += checkpoint.cpu_s;
  return cpu_s;
}

bool has_run_that_is(Status status, const plan::History& history) {
  return std::ranges::any_of(history.runs,
                             [&](const auto& run) { return run.second.status == status; });
}

/// Whether the job has a pass that `--resume` would carry on. An audit needs a complete run.
bool has_pass_left(const Job& job, const plan::History& history) {
  const auto pass = history.passes.find(job.number);
  return history.lacks_pass(job) &&
         (job.parts.pass.kind == PassKind::rows || !history.any_wrong() ||
          (pass != history.passes.end() && pass->second.failed));
}

/// Cells about the runs that are left, of which there are some.
Row outlook(const plan::Plan& plan, const plan::History& history,
            const std::vector<std::size_t>& left) {
  const std::size_t next = left.front();
  Row row{{"next", plan.job_of(next).description}};
  run::RunProgress progress;
  if (history.checkpoints.contains(next)) {
    const plan::Checkpoint& saved = history.checkpoints.at(next);
    row += {{"tasks_done", saved.sum.done.size()}, {"tasks", saved.tasks}};
    progress = {0, saved.wall_s, only_if(saved.left_s > 0, saved.left_s)};
  }
  const run::TimeLeft time = run::Forecast(plan, history, left).during(next, progress);
  if (time.seconds <= 0) return row + Row{{"note", "time left unknown; see --estimate"}};
  return row + Row{{"left_s", time.seconds}, {"note", time.at_least ? "or more" : ""}};
}

/// The shards of one count that lie in one parent folder.
struct ShardGroup {
  std::set<std::uint64_t> seen;
  TaskSet started;  // Finished or running.
  std::uint64_t finished = 0;
  double cpu_s = 0;
  double left_s = 0;
  std::string command;
};

class StatusReport {
 public:
  explicit StatusReport(Workloads workloads) : workloads_(workloads) {}

  void add(const fs::path& folder, bool was_found_in_parent) {
    const store::Manifest manifest =
        store::read_manifest(folder / store::manifest_file, workloads_);
    // Many shards have one plan, which may take a while to make. Each has its own fingerprints.
    if (!manifest.shard || plan_blocks_.empty() || !manifest.environment.fingerprints.empty() ||
        plan::find_difference(plan_blocks_, manifest.blocks)) {
      plan_ = store::recorded_plan(folder, manifest);
      plan_blocks_ = manifest.blocks;
    }
    const bool is_running = store::is_in_use(folder);
    const plan::History history = store::replay(read_file(folder / store::journal_file)).history;
    if (!history.fits(plan_)) {
      throw InputError("{}: the journal belongs to another sweep", folder.string());
    }
    const Row row = describe(folder, manifest, history, is_running);
    listing.rows.push_back(row);
    if (manifest.shard && was_found_in_parent) count_shard(folder, *manifest.shard, row);
  }

  /// What is missing of each set of shards, and how to get it.
  [[nodiscard]] Words advice() const {
    Words lines;
    for (const auto& [key, group] : groups_) {
      const auto& [parent, count] = key;
      lines.push_back(fmt::format("{}: {} of {} shards finished, in {} of CPU time so far.",
                                  parent.string(), group.finished, count,
                                  readable_time(group.cpu_s)));
      if (group.left_s > 0) {
        lines.push_back(fmt::format("Time left, summed over the shards begun: {}.",
                                    readable_time(group.left_s)));
      }
      if (group.finished == count) {
        lines.push_back(fmt::format("To add them up: boardbench merge {} --out DIR",
                                    shell_word(parent.string())));
      } else if (group.started.size() < count) {
        lines.push_back("Missing or stopped: " + as_ranges(group.started.missing(count)));
        lines.push_back("To run shard I: " + group.command);
      }
    }
    return lines;
  }

  Listing listing{status_columns};

 private:
  static const char* state_of(const plan::History& history, const std::vector<std::size_t>& missing,
                              const std::vector<std::size_t>& left, bool lacks_pass) {
    if (has_run_that_is(Status::wrong, history)) return "wrong";
    if (history.any_wrong()) return "failed";
    if (!missing.empty()) return "interrupted";
    if (!left.empty()) return "timed out";
    return lacks_pass ? "interrupted" : "finished";
  }

  [[nodiscard]] Row describe(const fs::path& folder, const store::Manifest& manifest,
                             const plan::History& history, bool is_running) const {
    const std::vector<std::size_t> missing = history.missing_runs(plan_);
    const std::vector<std::size_t> left = runs_left(history, missing);
    const bool lacks_pass = std::ranges::any_of(
        plan_.jobs, [&](const auto& job) { return has_pass_left(*job, history); });
    const bool owes_cleanup = std::ranges::any_of(
        plan_.jobs, [&](const auto& job) { return history.owes_cleanup(*job); });
    const std::size_t runs = history.runs.size() + missing.size();
    const char* state = is_running ? "running" : state_of(history, missing, left, lacks_pass);
    std::set<std::string> notes;
    if (lacks_pass) notes.insert("the recording pass or audit is left");
    if (owes_cleanup) notes.insert("the cleanup failed");
    for (const plan::Warning& doubt : doubts_about(plan_, history)) notes.insert(doubt.kind);
    Row row{{"folder", folder.string()},
            {"shard", manifest.shard ? plan::to_text(*manifest.shard) : ""},
            {"state", state},
            {"runs_done", runs - left.size()},
            {"runs", runs},
            {"cpu_s", cpu_so_far(history)},
            {"note", fmt::to_string(fmt::join(notes, "; "))}};
    if (!left.empty()) row += outlook(plan_, history, left);
    if (!is_running && (lacks_pass || owes_cleanup || !left.empty())) {
      row += {{"command", sweep_command(folder, plan_, "--out " + shell_word(folder.string()))}};
    }
    return row;
  }

  /// The missing runs, and every count that timed out.
  [[nodiscard]] std::vector<std::size_t> runs_left(const plan::History& history,
                                                   std::vector<std::size_t> left) const {
    for (const auto& [run, record] : history.runs) {
      if (run::is_unfinished_count(plan_.series_of(run), record)) left.push_back(run);
    }
    std::ranges::sort(left);
    return left;
  }

  void count_shard(const fs::path& folder, Shard shard, const Row& row) {
    ShardGroup& group = groups_[{folder.parent_path(), shard.count}];
    if (!group.seen.insert(shard.index).second) return;
    const std::string state = row.at("state").text();
    if (state == "finished") ++group.finished;
    if (state == "finished" || state == "running")
      group.started.insert({shard.index, shard.index + 1});
    group.cpu_s += std::get<double>(row.at("cpu_s").value);
    if (const auto* left_s = std::get_if<double>(&row.at("left_s").value)) group.left_s += *left_s;
    if (!group.command.empty()) return;
    group.command = sweep_command(folder, plan_,
                                  fmt::format("--shard I/{} --out {}/I", shard.count,
                                              shell_word(folder.parent_path().string())));
  }

  Workloads workloads_;
  plan::Plan plan_;
  std::vector<plan::Block> plan_blocks_;
  std::map<std::pair<fs::path, std::uint64_t>, ShardGroup> groups_;
};

}  // namespace

int status(const Arguments& arguments) {
  StatusReport report(arguments.order.request.workloads);
  int unreadable = 0;
  for (const fs::path& given : arguments.folders) {
    for (const fs::path& folder : store::find_folders(given)) {
      try {
        report.add(folder, folder != given || arguments.folders.size() > 1);
      } catch (const std::runtime_error& error) {
        log::error("{}", error.what());
        ++unreadable;
      }
    }
  }

  Words lines;
  if (is_for_people(arguments.format())) {
    for (const Row& row : report.listing.rows) {
      if (!row.at("command").empty()) lines.push_back("To continue: " + row.at("command").text());
    }
  } else {
    report.listing.columns.push_back({"command", Type::text});
  }
  print(render(report.listing, arguments.format()));
  for (const std::string& line : report.advice()) lines.push_back(line);
  print_notes(lines, arguments.format());
  return unreadable > 0 ? 2 : 0;
}

}  // namespace boardbench::cli

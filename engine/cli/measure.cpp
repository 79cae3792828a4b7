// The commands that end in results: a sweep, an audit and a merge. They print the conclusions, and
// say how to go on from the folder.
#include <system_error>

#include "cli/commands.hpp"
#include "cli/interrupts.hpp"
#include "cli/output/progress.hpp"
#include "cli/output/results.hpp"
#include "cli/output/terminal.hpp"
#include "cli/showing.hpp"
#include "core/error.hpp"
#include "core/system/installed.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"
#include "run/follower.hpp"
#include "run/merge.hpp"
#include "run/runner.hpp"

namespace boardbench::cli {
namespace {

namespace fs = std::filesystem;

/// The command line that carries on where this one stops, quoted for a shell.
std::string resume_command(const Arguments& arguments, const fs::path& folder, int ranks) {
  std::string command = ranks > 1 ? fmt::format("mpirun -n {} --bind-to none ", ranks) : "";
  for (const std::string& word : arguments.typed) command += shell_word(word) + ' ';
  if (!arguments.order.folder) command += "--out " + shell_word(folder.string()) + ' ';
  if (!arguments.order.resumes) command += "--resume ";
  command.pop_back();
  return command;
}

/// Says where the results are, and what makes their report.
void announce_results(const fs::path& folder) {
  // A build folder has a link of this name, which leads to the checkout's script.
  const auto link = find_installed("boardbench-report");
  const fs::path script = link ? fs::canonical(*link) : "boardbench-report";
  const fs::path near = fs::proximate(script);
  const bool is_near = near.has_parent_path() && *near.begin() != "..";
  log::info("results are in {}", folder.string());
  log::info("to make their report: {} {}", shell_word((is_near ? near : script).string()),
            shell_word((folder.native().starts_with('-') ? "." / folder : folder).string()));
}

/// Prints the results, and returns the exit status.
int report(const Arguments& arguments, const run::Outcome& outcome, const Words& regressions) {
  const int status = outcome.history.any_wrong() || !regressions.empty() ? 1 : 0;
  try {
    if (!arguments.shows()) print_results(outcome.conclusions, outcome.history, arguments);
  } catch (const ReaderLeft&) {
    return status;
  }
  for (const std::string& regression : regressions) log::error("{}", regression);
  return status;
}

int sweep(const Arguments& arguments, const plan::Plan& plan, exec::Leader& leader,
          const std::stop_token& interrupt) {
  Progress progress(plan, arguments.quiet());
  const auto how_to_resume = [&] {
    return resume_command(arguments, progress.folder().value(), leader.cluster().ranks);
  };
  try {
    const run::Outcome outcome = run::run_sweep(arguments.order, plan, leader, progress, interrupt);
    progress.end();
    const int status = report(arguments, outcome, outcome.conclusions.regressions);
    if (!progress.folder()) return status;
    if (interrupt.stop_requested()) {
      log::error("interrupted; to resume: {}", how_to_resume());
      return status;
    }
    announce_results(*progress.folder());
    if (!run::runs_to_do(plan, outcome.history).empty()) {
      log::info("{}; to resume: {}",
                status == 0 ? "the time limit ended a count" : "the finished tasks are kept",
                how_to_resume());
    }
    return status;
  } catch (const std::system_error& error) {
    if (!progress.folder()) throw;
    log::error("{}; once that is mended, to resume: {}", error.what(), how_to_resume());
    return 1;
  }
}

/// The first rank's work, from a checked plan to the exit status.
int lead(const Arguments& arguments, const plan::Plan& plan, exec::Leader& leader) {
  const run::Order& order = arguments.order;
  if (order.goal == run::Goal::estimate) return estimate(arguments, plan, leader.cluster());
  const bool only_shows = arguments.shows() && !order.folder;
  if (order.goal == run::Goal::list || only_shows) {
    run::Devices devices;
    run::check_fit(plan, run::runs_ahead(order, plan), leader.cluster(), devices);
    for (const std::string& warning : plan.warnings) log::warn("{}", warning);
  }
  if (order.goal == run::Goal::list) return dry_run(arguments, plan);

  const std::stop_token interrupt = catch_interrupts();
  if (plan.uses_fresh_seed) log::info("seed {}", plan.environment.seed);
  int status = only_shows ? 0 : sweep(arguments, plan, leader, interrupt);
  if (arguments.shows() && status == 0 && !show(arguments, plan, interrupt)) status = 1;
  return interrupt.stop_requested() ? interrupt_status() : status;
}

/// Nothing if the ranks turn out to have a shard each, and so are to work alone.
std::optional<int> take_part(const Arguments& arguments, exec::Transport& transport) {
  const plan::Request& request = arguments.order.request;
  if (transport.rank() != exec::leader_rank) return only_if(!run::follow(transport, request), 0);
  exec::Leader leader(transport, run::shard_asked(request));
  if (leader.ranks_work_alone()) return std::nullopt;
  plan::Plan plan = run::plan_for(arguments.order, leader.cluster());
  if (arguments.shows()) check_show(arguments, plan, leader.cluster().ranks);
  run::share_plan(leader, arguments.order, plan);
  return lead(arguments, plan, leader);
}

}  // namespace

int measure(const Arguments& arguments) {
  const bool is_shard = arguments.order.request.sweep_wide.contains("shard");
  if (const auto status = take_part(arguments, *exec::connect(/*may_work_alone=*/is_shard))) {
    return *status;
  }
  return take_part(arguments, *exec::alone()).value();
}

int merge(const Arguments& arguments) {
  const run::Order& order = arguments.order;
  if (!order.folder) throw InputError("merge needs --out, the folder to make");
  if (exec::launched_ranks() > 1) {
    throw InputError("merge cannot work across MPI ranks; run it without mpirun");
  }
  const run::Merged merged = run::merge(arguments.folders, *order.folder, order.request.workloads,
                                        order.changed_files, catch_interrupts());
  announce_results(*order.folder);
  return report(arguments, merged.outcome, {});
}

}  // namespace boardbench::cli

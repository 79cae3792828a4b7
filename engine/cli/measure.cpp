#include <algorithm>

#include "cli/auditing.hpp"
#include "cli/commands.hpp"
#include "cli/destination.hpp"
#include "cli/interrupts.hpp"
#include "cli/planning.hpp"
#include "cli/progress.hpp"
#include "cli/results/results.hpp"
#include "cli/resuming.hpp"
#include "cli/showing.hpp"
#include "cli/terminal.hpp"
#include "core/system/build_info.hpp"
#include "core/system/log.hpp"
#include "run/follower.hpp"
#include "run/gate.hpp"
#include "run/runner.hpp"
#include "run/warnings.hpp"

namespace boardbench::cli {
namespace {

/// The first rank's work, from a checked plan to the exit status.
class Measurement {
 public:
  Measurement(const Arguments& arguments, exec::Leader& leader, const plan::Plan& plan)
      : arguments_(arguments), leader_(leader), plan_(plan) {}

  int run() {
    run::check_fit(plan_, runs_ahead(arguments_, plan_), leader_.cluster(), devices_);
    if (arguments_.flags.is_on("dry-run")) return dry_run(arguments_, plan_);
    if (const auto path = folder_for(arguments_)) {
      folder_.emplace(*path, arguments_.resume(), plan_.workloads);
    }
    interrupt_ = catch_interrupts();
    if (plan_.uses_fresh_seed) log::info("seed {}", plan_.environment.seed);

    int status = 0;
    if (folder_ || !arguments_.shows()) {
      status = sweep_and_advise();
    } else {
      for (const std::string& warning : plan_.warnings) log::warn("{}", warning);
    }
    if (arguments_.shows() && status == 0 && !show(arguments_, plan_, interrupt_)) status = 1;
    return interrupt_.stop_requested() ? interrupt_status() : status;
  }

 private:
  /// Says how to go on from the folder, if there is one by the end.
  int sweep_and_advise() {
    try {
      if (folder_ && !store::holds_sweep(folder_->path())) set_up_folder();
      const int status = sweep();
      if (!folder_) return status;
      if (interrupt_.stop_requested()) {
        log::error("interrupted; to resume: {}", how_to_resume());
      } else {
        announce_results(folder_->path());
      }
      if (can_go_further_) {
        log::info("{}; to resume: {}",
                  status == 0 ? "the time limit ended a count" : "the finished tasks are kept",
                  how_to_resume());
      }
      return status;
    } catch (const std::system_error& error) {
      if (!folder_) throw;
      log::error("{}; once that is mended, to resume: {}", error.what(), how_to_resume());
      return 1;
    }
  }

  void set_up_folder() {
    set_up(folder_.value(), plan_, store::manifest_text(plan_, leader_.cluster()));
  }

  [[nodiscard]] std::string how_to_resume() const {
    return resume_command(arguments_, folder_.value().path(), leader_.cluster().ranks);
  }

  /// A job with a pass of rows gets no folder unasked, since that would have it run again.
  void look_after_long_run(const plan::Series& series, store::Store& store) {
    const TaskJob& job = *series.job->as_tasks();
    if (!job.cure_for_long_runs.empty()) log::info("{}", job.cure_for_long_runs);
    const bool is_cut_short = series.time_limit && *series.time_limit <= run::long_run_s;
    if (folder_ || is_cut_short || job.parts.pass.kind == PassKind::rows) return;
    try {
      folder_.emplace(new_folder_for(arguments_), /*resume=*/false, plan_.workloads);
      set_up_folder();
    } catch (const std::runtime_error& error) {
      folder_.reset();
      return log::warn_even_if_quiet(
          fmt::format("this long count is not being recorded: {}", error.what()));
    }
    store.move_into(*folder_);
    log::info("{} will take over ten minutes, so it is recorded in {}", job.description,
              folder_->path().string());
  }

  int sweep() {
    store::Store store(plan_, folder_ ? &*folder_ : nullptr);
    if (folder_) begin_later_audit(plan_, store, folder_->path());
    const store::History& history = store.history();
    const std::vector<std::size_t> runs = run::runs_to_do(plan_, history);
    if (!history.runs.empty()) log::info("{} runs are done already", history.runs.size());
    if (!runs.empty()) warn_before(store);
    const std::set<store::Warning> told = history.warnings;
    {
      Progress progress(plan_, history, runs, arguments_.quiet());
      progress.on_long_run = [&](const plan::Series& series) {
        look_after_long_run(series, store);
      };
      const run::Sweep sweep{plan_, store, leader_, devices_, progress, interrupt_};
      if (arguments_.command != Command::audit) do_runs(sweep);
      do_passes(sweep);
    }
    can_go_further_ = !interrupt_.stop_requested() && !run::runs_to_do(plan_, history).empty();

    const store::Summary summary = summarise(plan_, history);
    const std::vector<store::Warning> findings = run::warnings_after(summary, history);
    store.write_summary(findings);
    std::set<store::Warning> news(findings.begin(), findings.end());
    std::ranges::set_difference(history.warnings, told, std::inserter(news, news.end()));
    run::log_warnings(news);
    return conclude(summary, history);
  }

  void warn_before(store::Store& store) const {
    const auto warnings = run::warnings_before(plan_, leader_.cluster(), build_info().optimised);
    run::log_warnings(warnings);
    if (!std::ranges::includes(store.history().warnings, warnings))
      store.commit({.warnings = warnings});
  }

  [[nodiscard]] int conclude(const store::Summary& summary, const store::History& history) const {
    const Words regressions = run::find_regressions(summary);
    const int status = history.any_wrong() || !regressions.empty() ? 1 : 0;
    try {
      if (!arguments_.shows()) print_results(summary, history, arguments_);
    } catch (const ReaderLeft&) {
      return status;
    }
    for (const std::string& regression : regressions) log::error("{}", regression);
    return status;
  }

  const Arguments& arguments_;
  exec::Leader& leader_;
  const plan::Plan& plan_;
  run::Devices devices_;
  std::optional<store::Folder> folder_;
  std::stop_token interrupt_;
  bool can_go_further_ = false;
};

/// Nothing if the ranks turn out to have a shard each, and so are to work alone.
std::optional<int> take_part(const Arguments& arguments, exec::Transport& transport) {
  if (transport.rank() != exec::leader_rank) {
    return only_if(!run::follow(transport, arguments.request), 0);
  }
  exec::Leader leader(transport, run::shard_asked(arguments.request));
  if (leader.ranks_work_alone()) return std::nullopt;
  const plan::Plan plan = plan_for(arguments, leader.cluster());
  run::share_plan(leader, arguments.request, plan);
  if (arguments.flags.is_on("estimate")) return estimate(arguments, plan, leader.cluster());
  return Measurement(arguments, leader, plan).run();
}

}  // namespace

int measure(const Arguments& arguments) {
  const bool is_shard = arguments.request.sweep_wide.contains("shard");
  if (const auto status = take_part(arguments, *exec::connect(/*may_work_alone=*/is_shard))) {
    return *status;
  }
  return take_part(arguments, *exec::alone()).value();
}

}  // namespace boardbench::cli

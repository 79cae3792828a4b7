#include "run/sweep.hpp"

#include <algorithm>

#include "core/system/build_info.hpp"
#include "core/system/log.hpp"
#include "run/audit.hpp"
#include "run/forecast.hpp"
#include "run/runner.hpp"

namespace boardbench::run {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> logged_as_errors{"wrong", "failed", "cleanup"};

/// An unused name under results/, after the study and the present time.
fs::path new_folder_name(const std::string& study) {
  const std::string name = fmt::format("results/{}-{}", study, store::utc_now("%Y%m%dT%H%M%SZ"));
  std::string unused = name;
  for (int nth = 2; fs::exists(unused); ++nth) unused = fmt::format("{}-{}", name, nth);
  return unused;
}

void set_up_if_new(store::Folder& folder, const plan::Plan& plan, const exec::Cluster& cluster) {
  if (store::holds_sweep(folder.path())) return;
  set_up(folder, plan, analysis::csv_files({}), store::manifest_text(plan, cluster));
}

/// Null if the results are only to be printed.
std::unique_ptr<store::Folder> open_folder(const Order& order, const plan::Plan& plan,
                                           const exec::Cluster& cluster, Observer& observer) {
  if (!order.folder && !order.always_records) return nullptr;
  const fs::path path = order.folder ? *order.folder : new_folder_name(order.name);
  auto folder = std::make_unique<store::Folder>(path, order.resumes, plan.workloads);
  observer.recording_in(path);
  set_up_if_new(*folder, plan, cluster);
  return folder;
}

/// Logs the first warning of each kind, however large the sweep, and how many others there are.
void log_warnings(const std::set<plan::Warning>& warnings) {
  std::map<std::string_view, int> counts;
  for (const plan::Warning& warning : warnings) counts[warning.kind] += warning.job > 0 ? 1 : 0;
  for (const plan::Warning& warning : warnings) {
    if (std::ranges::count(logged_as_errors, warning.kind) > 0) continue;
    const int count = warning.job > 0 ? std::exchange(counts[warning.kind], 0) : 1;
    if (count == 1) log::warn("{}", warning.message);
    if (count > 1) log::warn("{} (and {} more like it)", warning.message, count - 1);
  }
}

void warn_before_runs(Sweep& sweep) {
  const auto warnings = warnings_before(sweep.plan, sweep.leader.cluster(), build_info().optimised);
  log_warnings(warnings);
  if (std::ranges::includes(sweep.store.history().warnings, warnings)) return;
  sweep.store.commit({.warnings = warnings});
}

}  // namespace

Outcome run_sweep(const Order& order, const plan::Plan& plan, exec::Leader& leader,
                  Observer& observer, const std::stop_token& interrupt) {
  Devices devices;
  check_fit(plan, runs_ahead(order, plan), leader.cluster(), devices);

  const std::unique_ptr<store::Folder> folder =
      open_folder(order, plan, leader.cluster(), observer);
  store::Store store(plan, folder.get());
  if (folder) begin_later_audit(plan, store, folder->path());
  Sweep sweep{plan, store, leader, devices, observer, interrupt, exec::system_clock(), order.name};

  const std::vector<std::size_t> runs = runs_to_do(plan, store.history());
  observer.starting(store.history(), runs);
  if (!runs.empty()) warn_before_runs(sweep);
  const std::set<plan::Warning> told = store.history().warnings;

  if (order.goal != Goal::audit) do_runs(sweep);
  do_passes(sweep);

  analysis::Conclusions conclusions = analysis::conclude(plan, store.history());
  store.replace(csv_files(conclusions));
  std::set<plan::Warning> news;
  std::ranges::set_difference(conclusions.warnings, told, std::inserter(news, news.end()));
  log_warnings(news);
  return {store.take_history(), std::move(conclusions)};
}

void Sweep::refresh_conclusions() {
  using std::chrono::steady_clock;
  constexpr int rest_per_work = 20;
  const steady_clock::time_point began = steady_clock::now();
  if (!store.has_folder() || began < next_conclusions) return;
  store.replace(csv_files(analysis::conclude(plan, store.history())));
  next_conclusions = steady_clock::now() + rest_per_work * (steady_clock::now() - began);
}

void Sweep::record_long_run(const plan::Series& series) {
  const TaskJob& job = *series.job->as_tasks();
  if (!job.cure_for_long_runs.empty()) log::info("{}", job.cure_for_long_runs);
  const bool is_cut_short = series.time_limit && *series.time_limit <= long_run_s;
  // Do not start recording a job that writes a row for each task: writing them repeats the job.
  if (store.has_folder() || is_cut_short || job.parts.pass.kind == PassKind::rows) return;
  const fs::path path = new_folder_name(name);
  std::unique_ptr<store::Folder> folder;
  try {
    folder = std::make_unique<store::Folder>(path, /*resume=*/false, plan.workloads);
    set_up_if_new(*folder, plan, leader.cluster());
  } catch (const std::runtime_error& error) {
    return log::warn_even_if_quiet(
        fmt::format("this long count is not being recorded: {}", error.what()));
  }
  observer.recording_in(path);
  store.move_into(std::move(folder));
  log::info("{} will take over ten minutes, so it is recorded in {}", job.description,
            path.string());
}

}  // namespace boardbench::run

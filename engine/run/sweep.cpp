#include "run/sweep.hpp"

#include <algorithm>

#include "core/system/build_info.hpp"
#include "core/system/log.hpp"
#include "exec/threads/driver.hpp"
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
  set_up(folder, plan, analysis::csv_files({}), store::manifest_text(plan, cluster, folder.path()));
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

/// What every rank has noted of the job's sample of attempts.
std::set<Attempt> noted_attempts(Sweep& sweep, const Job& job) {
  const std::vector<Attempt> own = job.parts.attempt_log->noted();
  std::set<Attempt> noted(own.begin(), own.end());
  if (sweep.interrupted()) return noted;
  const int followers = sweep.leader.cluster().ranks - 1;
  for (int rank = 1; rank <= followers; ++rank) {
    send(sweep.leader.transport(), rank, exec::Tag::attempts, job.number);
  }
  for (const auto& [rank, packet] : sweep.leader.gather(followers, sweep.interrupt)) {
    const auto theirs = exec::Unpacker(packet.bytes).next<std::vector<Attempt>>();
    noted.insert(theirs.begin(), theirs.end());
  }
  return noted;
}

/// Runs again, untimed, the attempts of a finished job that a killed process had noted.
void repeat_lost_attempts(Sweep& sweep, const Job& job, const std::set<Attempt>& known) {
  const Shard shard = sweep.plan.share();
  exec::Ranges lost;
  for (const std::uint64_t task : job.parts.attempt_log->tasks_missing_from(known)) {
    if (shard.task(task / shard.count) == task) lost.push_back({task, task + 1});
  }
  const int threads = sweep.machine().usable_cores;
  if (lost.empty() || !prepare(job, threads, sweep.interrupt, sweep.observer)) return;
  exec::TaskQueue queue(lost);
  const auto report = [&] {
    const double left = static_cast<double>(queue.size()) / static_cast<double>(lost.size());
    sweep.observer.working("sampling", job, 1 - left);
  };
  const auto ignore = [](const exec::Batch&) {};
  exec::drive(*job.as_tasks()->split(), {threads, best_isa()}, queue, ignore, sweep.interrupt,
              {.tick = report});
}

/// Adds each job's sample of attempts to the history, from which restarts are advised.
void save_attempts(Sweep& sweep) {
  const auto& saved = sweep.store.history().attempts;
  for (const auto& job : sweep.plan.jobs) {
    if (job->parts.attempt_log == nullptr) continue;
    std::set<Attempt> known =
        saved.contains(job->number) ? saved.at(job->number) : std::set<Attempt>();
    const std::size_t known_before = known.size();
    known.merge(noted_attempts(sweep, *job));
    if (!sweep.interrupted() && sweep.store.reference_run(*job) != nullptr) {
      repeat_lost_attempts(sweep, *job, known);
      for (const Attempt& attempt : job->parts.attempt_log->noted()) known.insert(attempt);
    }
    if (known.size() > known_before) sweep.store.commit({.attempts = {{job->number, known}}});
  }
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
  save_attempts(sweep);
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

#include "run/execution.hpp"

#include <thread>

#include "exec/mpi/task_server.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/topology.hpp"

namespace boardbench::run {
namespace {

using exec::Tag;
using Tick = std::function<void(const Elapsed&)>;

/// The run's time is that of splitting the job, and then from the moment when the workers of all
/// ranks are ready until the last task has ended.
class Execution {
 public:
  Execution(Sweep& sweep, std::size_t series, exec::Accumulator& sum,
            std::optional<double> time_limit)
      : sweep_(sweep),
        series_(sweep.plan.series[series]),
        team_(exec::team_for(setting_on(sweep.leader.cluster(), series_))),
        sum_(sum),
        time_limit_(time_limit),
        deadline_(sweep.interrupt) {
    const Device* device = sweep.devices.of(series_);
    sweep.leader.set_followers_idle(false);
    tell_followers(Tag::run, series, team_.ranks);
    split(device);
  }

  Elapsed run(const Tick& tick) {
    exec::Watch watch{.tick = [&] { keep_watch(tick); }, .ready = [&] { start(); }};
    if (team_.ranks > 1) watch.interval = exec::message_interval;
    exec::Times times = work(watch);
    if (!server_) return {};
    // The time that this thread took from its own workers, to serve other ranks, is no outside
    // load.
    if (times.waiting && team_.ranks > 1 && !tasks_->runs_outside()) {
      times.waiting->seconds = std::max(0.0, times.waiting->seconds - watch_cpu_s());
    }
    while (!server_->all_done() && !sweep_.interrupted()) {
      watch.tick();
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    sweep_.leader.set_followers_idle(server_->all_done());

    times.wall_s = std::max(times.wall_s, followers_end_s_.value_or(0));
    server_->add_followers(times);
    if (!series_.setting.on_cpu()) {
      // A device's driver has threads of its own, which the checkpoints have counted too.
      times.cpu_s = of_other_threads().cpu_s;
      times.waiting.reset();
    }
    Elapsed whole = with_split(times);
    whole.suspended = server_->any_suspended();
    whole.fault = fault_;
    return whole;
  }

 private:
  void tell_followers(Tag tag, const auto&... fields) const {
    for (int rank = 1; rank < team_.ranks; ++rank) {
      send(sweep_.leader.transport(), rank, tag, fields...);
    }
  }

  void split(const Device* device) {
    const PartialSum earlier = sum_.sum();
    restart_clocks();
    tasks_ = tasks_of(*series_.job, device, sweep_.plan.share());
    tasks_->tighten(earlier.tally);
    if (tasks_->runs_outside() && team_.ranks == 1) team_.first_cpu = exec::likely_free_cpu();
    queue_.push(
        exec::spread(earlier.done.missing(tasks_->size()), *tasks_, team_.grain_for(*tasks_)));
    queue_.close();
    split_ = so_far();
  }

  void start() {
    std::ignore = sweep_.leader.gather(team_.ranks - 1, sweep_.interrupt);
    if (sweep_.interrupted()) return;
    if (time_limit_) deadline_.stop_after(*time_limit_ - split_.wall_s);
    restart_clocks();
    tell_followers(Tag::go);
    server_.emplace(
        sweep_.leader.transport(), team_, *tasks_, queue_,
        [this](const exec::Batch& batch) { add(batch); }, deadline_.token());
  }

  exec::Times work(const exec::Watch& watch) {
    try {
      return exec::drive(
          *tasks_, team_, queue_, [this](const exec::Batch& batch) { add(batch); },
          deadline_.token(), watch, sweep_.clock);
    } catch (const TaskFault& fault) {
      fail(fault);
      return of_other_threads();
    }
  }

  void keep_watch(const Tick& tick) {
    if (!server_) return;
    server_->serve();
    if (server_->fault()) fail(*server_->fault());
    const exec::Times times = of_other_threads();
    if (team_.ranks > 1 && server_->all_done() && !followers_end_s_) {
      followers_end_s_ = times.wall_s - server_->closing_s();
    }
    tick(with_split(times));
  }

  void add(const exec::Batch& batch) { sum_.add(batch, split_.wall_s); }

  void fail(const TaskFault& fault) {
    deadline_.stop();
    if (fault.is_graver_than(fault_)) fault_ = fault;
  }

  void restart_clocks() {
    start_s_ = sweep_.clock.wall();
    cpu_before_ = exec::process_cpu();
    own_cpu_before_ = exec::system_clock().thread_cpu();
  }

  [[nodiscard]] exec::Times so_far() const {
    return {sweep_.clock.wall() - start_s_, exec::process_cpu() - cpu_before_};
  }

  [[nodiscard]] double watch_cpu_s() const {
    return exec::system_clock().thread_cpu() - own_cpu_before_;
  }

  /// Keeping watch is no part of the work.
  [[nodiscard]] exec::Times of_other_threads() const {
    exec::Times times = so_far();
    times.cpu_s = std::max(0.0, times.cpu_s - watch_cpu_s());
    return times;
  }

  /// This rank's times since the start, with the split's and the followers'.
  [[nodiscard]] Elapsed with_split(exec::Times times) const {
    times.wall_s += split_.wall_s;
    times.cpu_s += split_.cpu_s;
    if (tasks_->runs_outside()) times.cpu_s = tasks_->outside_cpu_s();
    times.cpu_s += server_->followers_cpu();
    Witnesses witnesses = tasks_->witnesses();
    keep_best(witnesses, server_->witnesses());
    return {.tasks = tasks_->size(),
            .times = times,
            .split_s = split_.wall_s,
            .under_way = tasks_->least_grain() * team_.threads * team_.ranks,
            .ran_outside = tasks_->runs_outside(),
            .witnesses = witnesses};
  }

  Sweep& sweep_;
  const plan::Series& series_;
  exec::Team team_;
  exec::Accumulator& sum_;
  std::optional<double> time_limit_;
  exec::Deadline deadline_;
  std::unique_ptr<TaskList> tasks_;
  exec::TaskQueue queue_;
  std::optional<exec::TaskServer> server_;  // From the start on.

  exec::Times split_;
  double start_s_ = 0;
  double cpu_before_ = 0;
  double own_cpu_before_ = 0;
  std::optional<double> followers_end_s_;
  std::optional<TaskFault> fault_;
};

}  // namespace

const Device* Devices::of(const plan::Series& series) {
  if (series.setting.on_cpu()) return nullptr;
  std::unique_ptr<Device>& device = opened_[{series.job, series.setting.device}];
  if (!device) device = series.job->parts.open_device(series.setting.device);
  return device.get();
}

std::unique_ptr<TaskList> tasks_of(const Job& job, const Device* device, Shard shard) {
  return select(device != nullptr ? device->split() : job.as_tasks()->split(), shard);
}

Elapsed execute(Sweep& sweep, std::size_t series, exec::Accumulator& sum,
                std::optional<double> time_limit, const Tick& tick) {
  return Execution(sweep, series, sum, time_limit).run(tick);
}

}  // namespace boardbench::run

#include "run/estimate.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <unordered_set>

#include "core/random.hpp"
#include "core/tasks.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/driver.hpp"
#include "exec/threads/function_tasks.hpp"
#include "exec/threads/task_order.hpp"
#include "exec/threads/topology.hpp"
#include "exec/threads/waiting.hpp"
#include "run/runner.hpp"

namespace boardbench::run {
namespace {

/// A list whose task i is the i-th stretch of `length` tasks of another, which outlives it.
class Stretches final : public TaskList {
 public:
  Stretches(const TaskList& tasks, std::uint64_t length) : tasks_(tasks), length_(length) {}

  [[nodiscard]] std::uint64_t size() const override {
    return (tasks_.size() + length_ - 1) / length_;
  }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<StretchWorker>(*this, isa);
  }

 private:
  class StretchWorker final : public Worker {
   public:
    StretchWorker(const Stretches& list, Isa isa)
        : list_(list), worker_(list.tasks_.make_worker(isa)) {}

    void start(const std::stop_token& stop) override { worker_->start(stop); }

    std::optional<Tally> run(std::uint64_t stretch, const std::stop_token& stop) override {
      const std::uint64_t first = stretch * list_.length_;
      const auto tasks =
          exec::numbers_in({first, std::min(first + list_.length_, list_.tasks_.size())});
      worker_->expect(tasks);
      Tally sum;
      for (const std::uint64_t task : tasks) {
        const std::optional<Tally> tally = worker_->run(task, stop);
        if (!tally) return std::nullopt;
        sum += *tally;
      }
      return sum;
    }

   private:
    const Stretches& list_;
    std::unique_ptr<Worker> worker_;
  };

  const TaskList& tasks_;
  std::uint64_t length_;
};

/// A few seconds cannot show how the machine's speed wanders over hours.
constexpr double drift = 1.1;

/// Distinct tasks, in random order.
std::vector<std::uint64_t> draw_tasks(std::uint64_t tasks, std::uint64_t seed) {
  constexpr std::uint64_t most = 1 << 15;
  Random random(seed);
  std::vector<std::uint64_t> drawn;
  if (tasks <= 2 * most) {
    drawn.resize(tasks);
    std::iota(drawn.begin(), drawn.end(), 0);
    random.shuffle<std::uint64_t>(drawn);
    return drawn;
  }
  for (std::unordered_set<std::uint64_t> seen; drawn.size() < most;) {
    if (const std::uint64_t task = random.next() % tasks; seen.insert(task).second) {
      drawn.push_back(task);
    }
  }
  return drawn;
}

struct Sample {
  std::uint64_t tasks = 0;      ///< In the whole list.
  std::vector<double> seconds;  ///< Of every task that was begun.
  std::size_t cut_short = 0;

  /// Dropping or cutting the longest tasks would flatter, so only a few may be.
  [[nodiscard]] bool suffices(std::size_t fewest) const {
    return seconds.size() >= std::min<std::uint64_t>(fewest, tasks) &&
           20 * cut_short <= seconds.size();
  }

  [[nodiscard]] analysis::Estimate total() const {
    if (seconds.size() > 1) return analysis::estimate_total(seconds, static_cast<double>(tasks));
    const double sum = seconds.empty() ? 0 : seconds.front() * static_cast<double>(tasks);
    return {sum, analysis::Interval{sum, sum}};
  }

  [[nodiscard]] double longest() const { return seconds.empty() ? 0 : std::ranges::max(seconds); }
};

analysis::Estimate widened(const analysis::Estimate& estimate, double factor, double margin) {
  return {estimate.value * factor, analysis::Interval{estimate.interval->low * factor / margin,
                                                      estimate.interval->high * factor * margin}};
}

analysis::Estimate sum_of(const analysis::Estimate& first, const analysis::Estimate& second) {
  analysis::Estimate sum{first.value + second.value};
  if (first.interval && second.interval) {
    sum.interval = {first.interval->low + second.interval->low,
                    first.interval->high + second.interval->high};
  }
  return sum;
}

void add_note(Cost& cost, std::string_view note) {
  cost.note += cost.note.empty() ? "" : "; ";
  cost.note += note;
}

constexpr std::size_t fewest_to_trust = 8;

struct Sampler {
  exec::Team team;
  std::uint64_t seed;
  bool in_thread;  ///< A task's work is done neither on a device nor in another process.
  const std::stop_token& stop;

  /// No task is begun after `budget_s`, and those under way have as long again to end.
  [[nodiscard]] Sample take(const TaskList& tasks, double budget_s) const {
    const std::vector<std::uint64_t> drawn = draw_tasks(tasks.size(), seed);
    exec::Deadline last_start(stop);
    exec::Deadline last_end(stop);
    std::once_flag begun;  // Workers may take long to start.
    const auto begin = [&] {
      last_start.stop_after(budget_s);
      last_end.stop_after(2 * budget_s);
    };
    const auto now = [&] {
      return in_thread ? exec::system_clock().thread_cpu() : exec::system_clock().wall();
    };
    Sample sample{tasks.size(), {}};
    std::mutex mutex;
    const exec::FunctionTasks timed(drawn.size(), [&](Isa isa) {
      const std::shared_ptr worker = tasks.make_worker(isa);
      worker->start(stop);
      return [&, worker](std::uint64_t index, const std::stop_token&) -> std::optional<Tally> {
        std::call_once(begun, begin);
        const double began = now();
        const bool finished = worker->run(drawn[index], last_end.token()).has_value();
        const double seconds = now() - began;
        const std::scoped_lock lock(mutex);
        sample.seconds.push_back(seconds);
        sample.cut_short += finished ? 0 : 1;
        return only_if(!last_start.passed(), Tally{});
      };
    });
    exec::drive_all(timed, team, last_start.token());
    return sample;
  }

  /// Samples ever larger instances of the job while their tasks are short enough, and carries on
  /// the growth between the last two.
  void extrapolate(const TaskJob& job, double budget_s, Cost& cost) const {
    constexpr std::size_t fewest_tasks = 30;
    constexpr double margin_per_step = 1.4;
    std::vector<std::unique_ptr<TaskJob>> instances;
    for (const TaskJob* next = &job; next->parts.smaller; next = instances.back().get()) {
      instances.push_back(next->parts.smaller->make());
    }
    std::vector<std::pair<int, analysis::Estimate>> known;  // By size.
    for (; !instances.empty() && !stop.stop_requested(); instances.pop_back()) {
      const Sample sample = take(*instances.back()->split(), budget_s / 3);
      if (!sample.suffices(fewest_tasks)) break;
      known.emplace_back(instances.back()->size.value(), sample.total());
    }
    if (known.size() < 2) return;

    const auto& [before, total_before] = known[known.size() - 2];
    const auto& [last, total_last] = known.back();
    const double growth = total_last.value / total_before.value;
    double factor = 1;
    double margin = 1;
    for (int step = last - before, size = last + step; size <= job.size.value(); size += step) {
      factor *= growth * job.parts.smaller->growth_correction(size, last);
      margin *= margin_per_step;
    }
    const double share = static_cast<double>(cost.tasks) / static_cast<double>(job.split()->size());
    cost.cpu_s = widened(total_last, factor * share, margin);
    cost.note =
        fmt::format("tasks too long to sample: extrapolated from sizes {} and {}", before, last);
  }

  /// A device reaches its speed only on many tasks at once, and some kernels only on neighbours. So
  /// those are sampled in stretches: as long as they want, if the budget has room for a hundred.
  [[nodiscard]] std::uint64_t stretch_for(const TaskList& tasks, double budget_s) const {
    constexpr std::uint64_t enough_neighbours = 4;
    const std::uint64_t grain =
        tasks.looks_ahead() ? exec::Team{team.threads, team.isa}.grain_for(tasks) : 1;
    const std::uint64_t wanted = std::max(grain, std::min(tasks.least_block(), enough_neighbours));
    std::uint64_t length = 1;
    while (length < wanted && !stop.stop_requested()) {
      const Sample trial = take(Stretches(tasks, length), budget_s / 40);
      if (!trial.suffices(10)) break;
      length *= 4;
    }
    return length;
  }

  /// Leaves the longest task that it saw in `wall_s`.
  [[nodiscard]] Cost cost_of(const TaskJob& job, const TaskList& tasks, double budget_s) const {
    const std::uint64_t length = stretch_for(tasks, budget_s);
    const Sample sample =
        length == 1 ? take(tasks, budget_s) : take(Stretches(tasks, length), budget_s);
    const std::uint64_t finished = length * (sample.seconds.size() - sample.cut_short);
    Cost cost{.tasks = tasks.size(), .sampled = std::min(finished, tasks.size())};
    cost.wall_s = sample.longest();
    if (sample.suffices(fewest_to_trust)) {
      cost.cpu_s = widened(sample.total(), 1, drift);
    } else if (in_thread) {
      extrapolate(job, budget_s, cost);
    }
    if (cost.cpu_s) return cost;
    cost.cpu_s = {sample.total().value};
    cost.note = fmt::format("tasks too long to sample: a lower bound, extrapolated from {} begun",
                            sample.seconds.size());
    return cost;
  }

  void add_audit(const Pass& pass, double budget_s, Cost& cost) const {
    const exec::FunctionTasks tasks(pass.size(), [&](Isa isa) {
      return [record = pass.make_recorder(isa)](std::uint64_t task, const std::stop_token& end) {
        return only_if(record(task, end).has_value(), Tally{});
      };
    });
    const Sample sample = take(tasks, budget_s);
    const analysis::Estimate audit = widened(sample.total(), 1, drift);
    if (!sample.suffices(fewest_to_trust)) {
      add_note(cost, "the audit's tasks are too long to sample, so its part is a lower bound");
    }
    cost.audit_s = audit.value;
    cost.cpu_s = sum_of(cost.cpu_s.value(), audit);
  }
};

Cost sample_job(const TaskJob& job, const Device* device, const plan::Plan& plan,
                const exec::Team& team, double budget_s, const std::stop_token& stop) {
  const auto tasks = tasks_of(job, device, plan.share());
  const Sampler sampler{team, plan.order_seed, device == nullptr && !tasks->runs_outside(), stop};
  const exec::ProgramWatch programs(exec::topology().cpus, team.threads);
  const double began_s = exec::system_clock().wall();
  Cost cost = sampler.cost_of(job, *tasks, budget_s);
  // A task in one of our threads is timed by its CPU clock, which stands still while it waits.
  const double wall_s = exec::system_clock().wall() - began_s;
  const std::optional<Waiting> waiting = programs.waiting(wall_s);
  if (tasks->runs_outside() && waiting && waiting->certain_s() > 0.1 * wall_s * team.threads) {
    add_note(cost, "the machine was busy, so these times are too long; estimate again");
  }
  if (const PassSource& pass = job.parts.pass; pass.kind == PassKind::check) {
    sampler.add_audit(*pass.make(plan.share(), device), budget_s, cost);
  }
  return cost;
}

/// It cannot be sampled, since the tasks need its outcome. So it is done, and timed.
exec::Times time_preparation(const Job& job, int cores, const std::stop_token& stop,
                             Observer& observer) {
  if (!job.parts.preparation) return {};
  const exec::Times before{exec::system_clock().wall(), exec::process_cpu()};
  prepare(job, cores, stop, observer);
  return {exec::system_clock().wall() - before.wall_s, exec::process_cpu() - before.cpu_s};
}

void add_preparation(Cost& cost, const exec::Times& times) {
  cost.preparation_s = times.cpu_s;
  cost.cpu_s = sum_of(cost.cpu_s.value(),
                      {times.cpu_s, analysis::Interval{times.cpu_s / drift, times.cpu_s * drift}});
  cost.wall_s = cost.wall_s.value() + times.wall_s;
}

void add_setting(Cost& cost, const plan::Series& series, const Setting& setting,
                 std::uint64_t idle_memory) {
  const double workers =
      std::min<double>(setting.workers(), std::max(1.0, static_cast<double>(cost.tasks)));
  cost.series = &series;
  cost.wall_s = std::max(cost.wall_s.value(), cost.cpu_s->value / workers);
  cost.memory_bytes = idle_memory + setting.threads * series.job->as_tasks()->memory_per_thread;
  if (!series.time_limit) return;
  const double most_s = cost.cpu_s->interval ? cost.cpu_s->interval->high : cost.cpu_s->value;
  cost.shards = static_cast<std::uint64_t>(
      std::clamp(std::ceil(most_s / workers / *series.time_limit), 1.0, 1e18));
  if (*cost.shards > std::min(plan::max_shards, std::max<std::uint64_t>(1, cost.tasks))) {
    add_note(cost, "there cannot be that many shards, so each must be resumed");
  }
}

std::uint64_t peak_memory_so_far() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
}

}  // namespace

std::vector<Cost> estimate(const plan::Plan& plan, const exec::Cluster& cluster, Devices& devices,
                           const std::stop_token& stop, Observer& observer) {
  const auto key_of = [](const plan::Series& series) {
    return std::tuple(series.job, series.setting.isa, series.setting.device);
  };
  std::map<decltype(key_of(plan.series.front())), std::optional<Cost>> sampled;
  for (const plan::Series& series : plan.series) sampled[key_of(series)];
  const double budget_s = std::clamp(9.0 / static_cast<double>(sampled.size()), 0.02, 4.0);
  const std::uint64_t idle_memory = peak_memory_so_far();

  std::map<const Job*, exec::Times> preparations;
  std::vector<Cost> costs;
  for (const plan::Series& series : plan.series) {
    if (series.job->as_tasks() == nullptr) {
      costs.push_back({.series = &series, .note = "it has no tasks to sample"});
      continue;
    }
    const TaskJob& job = *series.job->as_tasks();
    observer.working("sampling", job,
                     static_cast<double>(costs.size()) / static_cast<double>(plan.series.size()));
    const Setting setting = setting_on(cluster, series);
    const int threads = std::min(setting.threads, cluster.machine.usable_cores);
    std::optional<Cost>& cost = sampled[key_of(series)];
    if (!preparations.contains(&job)) {
      preparations[&job] = time_preparation(job, cluster.machine.usable_cores, stop, observer);
    }
    if (!cost && !stop.stop_requested()) {
      const exec::Team team{threads, exec::team_for(setting).isa, exec::Scheduler::queue, 1};
      cost = sample_job(job, devices.of(series), plan, team, budget_s, stop);
    }
    if (stop.stop_requested()) break;
    add_setting(costs.emplace_back(*cost), series, setting, idle_memory);
    add_preparation(costs.back(), preparations.at(&job));
  }
  return costs;
}

}  // namespace boardbench::run

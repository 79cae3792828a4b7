#include "exec/threads/scheduler.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <limits>

namespace boardbench::exec {
namespace {

constexpr auto everything = std::numeric_limits<std::uint64_t>::max();

class EqualSplit final : public Schedule {
 public:
  explicit EqualSplit(Assignment assignment) : given_(std::move(assignment)) {}

  void deal() override {
    shares_ = split_equally(given_.queue.take_many(everything, given_.stop), given_.team.threads,
                            given_.team.grain_for(given_.tasks));
  }

  void work(int thread) override {
    const TaskList& tasks = given_.tasks;
    for (const Range range : spread(shares_[thread], tasks, tasks.least_grain())) {
      given_.run(thread, range);
    }
  }

 private:
  Assignment given_;
  std::vector<Ranges> shares_;
};

class SharedQueue : public Schedule {
 public:
  explicit SharedQueue(Assignment assignment)
      : given_(std::move(assignment)),
        grain_(given_.team.grain_for(given_.tasks)),
        first_draws_(given_.team.threads) {}

  void deal() override {
    for (auto& first : first_draws_) first = given_.queue.take(grain_, given_.stop);
  }

  void work(int thread) override {
    for (auto draw = first_draws_[thread]; draw; draw = given_.queue.take(grain_, given_.stop)) {
      given_.run(thread, *draw);
    }
  }

 protected:
  Assignment given_;
  std::uint64_t grain_;
  std::vector<std::optional<Range>> first_draws_;
};

/// The first thread to finish the grain that it was dealt starts a `parallel_for` over all the
/// rest, and the others steal from it.
class WorkStealing final : public SharedQueue {
 public:
  explicit WorkStealing(Assignment assignment)
      : SharedQueue(std::move(assignment)),
        arena_(given_.team.threads, /*reserved_for_masters=*/given_.team.threads),
        thread_in_slot_(given_.team.threads),
        waits_(given_.team.threads),
        working_(given_.team.threads) {
    arena_.initialize();
  }

  void host(int thread, const std::function<void()>& life) override {
    arena_.execute([&] {
      thread_in_slot_.at(tbb::this_task_arena::current_thread_index()) = thread;
      waits_[thread].hold = waits_[thread].group.defer([] {});
      life();
    });
  }

  void work(int thread) override {
    if (first_draws_[thread]) given_.run(thread, *first_draws_[thread]);
    for (Ranges taken; !(taken = given_.queue.take_many(portion(), given_.stop)).empty();) {
      run_in_parallel(TaskSequence(std::move(taken)));
    }
  }

  /// A thread that waits for a task group steals meanwhile. Each group holds one task that never
  /// runs, until the last thread to finish drops them all.
  void help_others(int thread) override {
    if (--working_ == 0) {
      for (Wait& wait : waits_) wait.hold = {};
    }
    waits_[thread].group.wait();
  }

 private:
  struct Wait {
    tbb::task_group group;
    tbb::task_handle hold;
  };

  /// Nothing can be stolen across ranks, so where there are several, most must stay in the queue.
  [[nodiscard]] std::uint64_t portion() const {
    const Team& team = given_.team;
    if (team.ranks == 1) return everything;
    return std::max(grain_, given_.queue.size() / (std::uint64_t{16} * team.ranks * team.threads));
  }

  void run_in_parallel(const TaskSequence& tasks) {
    using Positions = tbb::blocked_range<std::uint64_t>;
    tbb::task_group_context context;
    const auto body = [&](const Positions& positions) {
      const int thread = thread_in_slot_[tbb::this_task_arena::current_thread_index()];
      for (Range rest{positions.begin(), positions.end()}; rest.size() > 0;) {
        const Range range = tasks.front(rest);
        given_.run(thread, range);
        rest.begin += range.size();
      }
      if (given_.stop.stop_requested()) context.cancel_group_execution();
    };
    tbb::parallel_for(Positions(0, tasks.size(), grain_), body, tbb::simple_partitioner(), context);
  }

  tbb::task_arena arena_;
  std::vector<int> thread_in_slot_;
  std::vector<Wait> waits_;
  std::atomic<int> working_;
};

}  // namespace

/// By default, the cost of taking a grain vanishes beside millions of tiny tasks, and a thread's
/// last one is too small a share of its work to unbalance the run.
std::uint64_t Team::grain_for(const TaskList& tasks) const {
  constexpr std::uint64_t grains_per_thread = 4096;
  constexpr std::uint64_t largest = 1024;
  if (grain > 0) return grain;
  if (scheduler == Scheduler::equal_split) return tasks.least_grain();
  const std::uint64_t share = tasks.size() / (grains_per_thread * threads * ranks);
  return std::max(tasks.least_grain(), std::min(share, largest));
}

Team team_for(const Setting& setting) {
  Team team{.threads = setting.threads,
            .isa = setting.isa.empty() ? best_isa() : isa_named(setting.isa),
            .grain = setting.grain,
            .pin = setting.pin,
            .ranks = std::max(1, setting.ranks)};
  if (!setting.scheduler.empty()) {
    team.scheduler = static_cast<Scheduler>(std::ranges::find(scheduler_names, setting.scheduler) -
                                            scheduler_names.begin());
  }
  return team;
}

std::unique_ptr<Schedule> make_schedule(Assignment assignment) {
  const Scheduler scheduler = assignment.team.scheduler;
  if (scheduler == Scheduler::equal_split)
    return std::make_unique<EqualSplit>(std::move(assignment));
  if (scheduler == Scheduler::queue) return std::make_unique<SharedQueue>(std::move(assignment));
  return std::make_unique<WorkStealing>(std::move(assignment));
}

}  // namespace boardbench::exec

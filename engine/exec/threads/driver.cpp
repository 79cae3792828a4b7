#include "exec/threads/driver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "exec/threads/deadline.hpp"
#include "exec/threads/topology.hpp"
#include "exec/threads/waiting.hpp"

namespace boardbench::exec {
namespace {

/// A batch is handed over once it is this old, so that a crash loses little and timelines are fine.
constexpr double max_batch_s = 1e-3;

/// Adds up the times of tasks in equal stretches of their list.
class Profile {
 public:
  explicit Profile(std::uint64_t tasks) : stretches_(std::min(tasks, most_stretches)) {
    const std::uint64_t count = stretches_.size();
    for (std::uint64_t number = 1; number <= count; ++number) {
      ends_.push_back(number * (tasks / count) + (number * (tasks % count) + count - 1) / count);
    }
  }

  [[nodiscard]] std::uint64_t end_of_stretch(std::uint64_t task) const {
    return *std::ranges::upper_bound(ends_, task);
  }

  /// Adds some tasks of the stretch that has that end.
  void add(std::uint64_t end, Stretch tasks) {
    Stretch& stretch = stretches_[std::ranges::lower_bound(ends_, end) - ends_.begin()];
    stretch.total_s += tasks.total_s;
    stretch.longest_s = std::max(stretch.longest_s, tasks.longest_s);
  }

  [[nodiscard]] const std::vector<Stretch>& stretches() const { return stretches_; }

 private:
  static constexpr std::uint64_t most_stretches = 64;

  std::vector<Stretch> stretches_;
  std::vector<std::uint64_t> ends_;
};

/// The state that the threads of one call to `drive` share.
class Driver {
 public:
  Driver(const TaskList& tasks, const Team& team, TaskQueue& queue, const Sink& sink,
         const std::stop_token& stop, const Clock& clock)
      : tasks_(tasks),
        team_(team),
        sink_(sink),
        clock_(clock),
        deadline_(stop),
        states_(team.threads),
        schedule_(make_schedule({team, queue, tasks, stop_, [this](int thread, Range range) {
                                   guarded([&] { run_draw(thread, range); });
                                 }})) {}

  Times run(const Watch& watch) {
    is_held_ = watch.ready != nullptr;
    if (team_.threads * team_.ranks == 1 && tasks_.size() > 0) profile_.emplace(tasks_.size());
    launched_ = clock_.wall();
    std::vector<std::jthread> threads;
    guarded([&] { start(threads); });
    supervise(std::ssize(threads), watch);
    threads.clear();
    if (failure_) std::rethrow_exception(failure_);

    return add_up_times();
  }

 private:
  struct alignas(64) ThreadState {
    std::unique_ptr<Worker> worker;
    double ready_s = 0;  ///< From the launch of the threads.
    double wall_s = 0;
    double cpu_s = 0;
    double busy_s = 0;
    double waited_s = 0;
    std::optional<double> wait_clock;  ///< As it was last read.
    double wait_read_at_s = 0;
    double unexplained_gaps_s = 0;  ///< Those before the last reading that no wait accounted for.
    Batch batch;
    bool has_batch = false;
    std::deque<Range> expected;  ///< The tasks that the worker has been told of, and has not run.
    bool has_looked_ahead = false;
    bool has_drawn_all = false;

    [[nodiscard]] bool should_draw() const {
      return has_looked_ahead && !has_drawn_all && worker->wants_more();
    }
  };

  [[nodiscard]] Times add_up_times() const {
    Times sum{.waiting = Waiting{}};
    for (const ThreadState& state : states_) {
      sum.wall_s = std::max(sum.wall_s, state.wall_s);
      sum.startup_s = std::max(sum.startup_s, state.ready_s);
      sum.cpu_s += state.cpu_s;
      sum.busy_s += state.busy_s;
      if (!state.wait_clock) sum.waiting.reset();
      if (sum.waiting) sum.waiting->seconds += state.waited_s;
    }
    if (profile_) sum.stretches = profile_->stretches();
    return sum;
  }

  /// The threads are ours, and join oneTBB's arena from outside: it gives an arena fewer workers
  /// than asked for without a word, and aborts the process if it cannot start one.
  void start(std::vector<std::jthread>& threads) {
    try {
      for (int thread = 0; thread < team_.threads; ++thread) {
        threads.emplace_back([this, thread] {
          guarded([&] { schedule_->host(thread, [&] { guarded([&] { live(thread); }); }); });
          const std::scoped_lock lock(mutex_);
          ++finished_;
          changed_.notify_one();
        });
      }
    } catch (const std::system_error& error) {
      throw std::runtime_error(
          fmt::format("cannot start thread {} of {}: {}; lower --threads, or raise the limit on "
                      "memory (ulimit -v) or on processes (ulimit -u)",
                      threads.size() + 1, team_.threads, error.code().message()));
    }
  }

  void supervise(std::ptrdiff_t threads, const Watch& watch) {
    std::unique_lock lock(mutex_);
    if (watch.ready) {
      changed_.wait(lock, [&] { return ready_ == team_.threads || failure_; });
      lock.unlock();
      guarded(watch.ready);
      is_held_ = false;
      lock.lock();
    }
    while (!changed_.wait_for(lock, watch.interval, [&] { return finished_ == threads; })) {
      if (failure_) continue;
      lock.unlock();
      guarded(watch.tick);
      lock.lock();
    }
  }

  void live(int thread) {
    std::optional<Pin> pin;
    if (team_.pin) {
      pin.emplace(team_.first_cpu + thread);
    } else {
      starting_cpus_.claim();
    }
    ThreadState& state = states_[thread];
    state.worker = tasks_.make_worker(team_.isa);
    state.worker->start(stop_);
    state.ready_s = clock_.wall() - launched_;
    await_others();
    if (!await_start()) return;

    const double cpu_before = clock_.thread_cpu();
    state.wait_clock = clock_.thread_waited();
    state.wait_read_at_s = elapsed();
    guarded([&] {
      schedule_->work(thread);
      state.has_drawn_all = true;
      run_expected(thread);
    });
    state.wall_s = elapsed();
    schedule_->help_others(thread);
    state.cpu_s = clock_.thread_cpu() - cpu_before;
    guarded([&] { hand_over(state, /*is_last=*/true); });
    state.worker->finish(stop_);
  }

  /// Threads stay on their cores through a brief wait, and leave them to others in a long one.
  void await_others() {
    using namespace std::chrono_literals;
    {
      const std::scoped_lock lock(mutex_);
      ++ready_;
      changed_.notify_one();
    }
    const auto brief = std::chrono::steady_clock::now() + 10ms;
    while ((ready_ < team_.threads || is_held_) && phase_ == Phase::setting_up) {
      std::this_thread::yield();
      if (std::chrono::steady_clock::now() > brief) std::this_thread::sleep_for(500us);
    }
  }

  /// The last thread to arrive starts the clock. False for all of them if any could not get ready.
  bool await_start() {
    if (++arrived_ == team_.threads) {
      start_ = clock_.wall();
      schedule_->deal();
      leave_setup(Phase::started);
    }
    while (phase_ == Phase::setting_up) std::this_thread::yield();
    return phase_ == Phase::started;
  }

  /// A worker that wants to know its next tasks is told of a bounded number at a time.
  void run_draw(int thread, Range draw) {
    constexpr std::uint64_t most_expected = 1 << 14;
    ThreadState& state = states_[thread];
    const bool looks_ahead = looks_ahead_ || state.worker->wants_more();
    state.has_looked_ahead = state.has_looked_ahead || looks_ahead;
    while (draw.size() > 0 && !stop_.stop_requested()) {
      const Range part{draw.begin, std::min(draw.end, draw.begin + most_expected)};
      if (looks_ahead) state.worker->expect(numbers_in(part));
      state.expected.push_back(part);
      run_expected(thread);
      draw.begin = part.end;
    }
  }

  /// Returns early, for the scheduler's next draw, whenever the worker wants more.
  void run_expected(int thread) {
    ThreadState& state = states_[thread];
    while (!state.expected.empty() && !stop_.stop_requested() && !state.should_draw()) {
      if (!run_tasks(thread, state.expected.front())) state.expected.pop_front();
    }
  }

  /// Takes tasks off the front of `range` and runs them, until the batch is full or the worker
  /// wants to draw. It returns whether the range has tasks that are still to be run.
  bool run_tasks(int thread, Range& range) {
    ThreadState& state = states_[thread];
    Batch& batch = state.batch;
    const double began_s = batch.end_s = elapsed();
    if (!std::exchange(state.has_batch, true)) {
      batch.worker = thread;
      batch.start_s = began_s;
    }
    if (batch.tasks.empty() || batch.tasks.back().end != range.begin) {
      batch.tasks.push_back({range.begin, range.begin});
    }
    const std::uint64_t stretch_end = profile_ ? profile_->end_of_stretch(range.begin) : range.end;
    const Stint stint = fill(state, std::min(range.end, stretch_end));
    range.begin = batch.tasks.back().end;
    const double busy_s = batch.end_s - began_s;
    batch.busy_s += busy_s;
    batch.longest_s = std::max({batch.longest_s, stint.longest_earlier_s, stint.last_s});

    // A long wait fills the batch at once, so it lies in the task that has just ended.
    const double waited_s =
        is_full(batch) ? std::min(stint.last_s, hand_over(state, /*is_last=*/false)) : 0;
    if (profile_) {
      profile_->add(stretch_end, {busy_s - waited_s,
                                  std::max(stint.longest_earlier_s, stint.last_s - waited_s)});
    }
    return !stint.was_stopped && range.size() > 0;
  }

  /// The times of some tasks that ran one straight after another.
  struct Stint {
    double longest_earlier_s = 0;  ///< Of all but the last.
    double last_s = 0;
    bool was_stopped = false;
  };

  static bool is_full(const Batch& batch) { return batch.end_s - batch.start_s >= max_batch_s; }

  /// Extends the batch's last range of tasks towards `end`. This loop is all that a task costs.
  Stint fill(ThreadState& state, std::uint64_t end) const {
    Batch& batch = state.batch;
    Range& done = batch.tasks.back();
    Stint stint;
    do {
      const std::optional<Tally> tally = state.worker->run(done.end, stop_);
      if (!tally) return {stint.longest_earlier_s, stint.last_s, true};
      batch.tally += *tally;
      ++done.end;
      stint.longest_earlier_s = std::max(stint.longest_earlier_s, stint.last_s);
      const double began_s = std::exchange(batch.end_s, elapsed());
      stint.last_s = batch.end_s - began_s;
    } while (done.end < end && !is_full(batch) && !state.should_draw());
    return stint;
  }

  /// Gives the worker's batch to the sink. It returns how long its tasks waited for a core.
  double hand_over(ThreadState& state, bool is_last) {
    if (!std::exchange(state.has_batch, false)) return 0;
    Batch batch = std::exchange(state.batch, {});
    std::erase_if(batch.tasks, [](Range range) { return range.size() == 0; });
    const Wait wait = wait_during(batch, state, is_last);
    // Left out of the busy time, a wait between two tasks would pass for imbalance or overhead.
    batch.busy_s += wait.between_tasks_s;
    state.busy_s += batch.busy_s;
    state.waited_s += wait.between_tasks_s + wait.in_tasks_s;
    sink_(batch);
    // A worker that passes tasks to a program mostly waits behind that program.
    return tasks_.runs_outside() ? 0 : wait.in_tasks_s;
  }

  struct Wait {
    double between_tasks_s = 0;
    double in_tasks_s = 0;
  };

  /// The clock does not say when a wait happened, so it is put between the tasks first. After its
  /// last task a worker has nothing to wait for.
  Wait wait_during(const Batch& batch, ThreadState& state, bool is_last) const {
    if (!state.wait_clock) return {};
    const double before = *std::exchange(state.wait_clock, clock_.thread_waited());
    const double now_s = elapsed();
    const double idle_s = is_last ? now_s - batch.end_s : 0;
    const double gaps_s =
        now_s - std::exchange(state.wait_read_at_s, now_s) - batch.busy_s - idle_s;
    const double waited_s = std::max(0.0, state.wait_clock.value_or(before) - before - idle_s);
    // A wait that begins just after one reading of the clock shows only in the next.
    const double between_s = std::min(waited_s, std::max(0.0, gaps_s + state.unexplained_gaps_s));
    state.unexplained_gaps_s = std::max(0.0, gaps_s - between_s);
    return {between_s, std::min(waited_s - between_s, batch.busy_s)};
  }

  [[nodiscard]] double elapsed() const { return clock_.wall() - start_; }

  enum class Phase { setting_up, started, abandoned };

  void leave_setup(Phase next) {
    Phase expected = Phase::setting_up;
    phase_.compare_exchange_strong(expected, next);
  }

  template <typename Action>
  void guarded(const Action& action) {
    try {
      action();
    } catch (const TaskFault& fault) {
      fail(/*overrides=*/fault.earlier() == TaskFault::Earlier::suspect);
    } catch (...) {
      fail(/*overrides=*/false);
    }
  }

  /// Keeps the present exception if it is the first, or if it casts doubt on the finished tasks.
  void fail(bool overrides) {
    deadline_.stop();
    leave_setup(Phase::abandoned);
    const std::scoped_lock lock(mutex_);
    if (!failure_ || overrides) failure_ = std::current_exception();
    changed_.notify_one();
  }

  const TaskList& tasks_;
  bool looks_ahead_ = tasks_.looks_ahead();
  const Team& team_;
  const Sink& sink_;
  const Clock& clock_;
  Deadline deadline_;
  std::stop_token stop_ = deadline_.token();
  std::vector<ThreadState> states_;
  std::unique_ptr<Schedule> schedule_;
  StartingCpus starting_cpus_;

  std::atomic<int> ready_ = 0;
  std::atomic<bool> is_held_ = false;  // By the watch.
  std::atomic<int> arrived_ = 0;
  std::atomic<Phase> phase_ = Phase::setting_up;
  double launched_ = 0;
  double start_ = 0;
  std::optional<Profile> profile_;

  std::mutex mutex_;
  std::condition_variable changed_;
  int finished_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::uint64_t Batch::size() const {
  std::uint64_t count = 0;
  for (const Range range : tasks) count += range.size();
  return count;
}

Times drive(const TaskList& tasks, const Team& team, TaskQueue& queue, const Sink& sink,
            const std::stop_token& stop, const Watch& watch, const Clock& clock) {
  topology();  // It is that of the calling thread, not of a worker that is pinned already.
  if (!tasks.runs_outside()) return Driver(tasks, team, queue, sink, stop, clock).run(watch);

  const ProgramWatch programs(team.pin ? cpus_from(team.first_cpu, team.threads) : topology().cpus,
                              team.threads);
  Times times = Driver(tasks, team, queue, sink, stop, clock).run(watch);
  times.waiting = programs.waiting(times.wall_s);
  if (times.waiting) {
    const double off_core_s = std::max(0.0, times.busy_s - times.cpu_s - tasks.outside_cpu_s());
    times.waiting->seconds = std::min(times.waiting->seconds, off_core_s);
  }
  return times;
}

Times drive_all(const TaskList& tasks, const Team& team, const std::stop_token& stop,
                const Watch& watch, const Clock& clock) {
  TaskQueue queue({{0, tasks.size()}});
  return drive(
      tasks, team, queue, [](const Batch&) {}, stop, watch, clock);
}

}  // namespace boardbench::exec

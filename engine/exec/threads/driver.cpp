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

namespace boardbench::exec {
namespace {

/// A batch is handed over once it is this old, so that a crash loses little and timelines are fine.
constexpr double max_batch_s = 1e-3;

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
    std::vector<std::jthread> threads;
    guarded([&] { start(threads); });
    supervise(std::ssize(threads), watch);
    threads.clear();
    if (failure_) std::rethrow_exception(failure_);

    Times sum;
    for (const ThreadState& state : states_) {
      sum.wall_s = std::max(sum.wall_s, state.times.wall_s);
      sum.cpu_s += state.times.cpu_s;
      sum.busy_s += state.times.busy_s;
    }
    return sum;
  }

 private:
  struct alignas(64) ThreadState {
    std::unique_ptr<Worker> worker;
    Times times;
    std::deque<Range> expected;  ///< The tasks that the worker has been told of, and has not run.
    bool has_drawn_all = false;

    [[nodiscard]] bool should_draw() const { return !has_drawn_all && worker->wants_more(); }
  };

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
    await_others();
    if (!await_start()) return;

    const double cpu_before = clock_.thread_cpu();
    guarded([&] {
      schedule_->work(thread);
      state.has_drawn_all = true;
      run_expected(thread);
    });
    state.times.wall_s = elapsed();
    schedule_->help_others(thread);
    state.times.cpu_s = clock_.thread_cpu() - cpu_before;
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
      Range& range = state.expected.front();
      const Batch batch = run_batch(thread, range);
      state.times.busy_s += batch.end_s - batch.start_s;
      sink_(batch);
      range.begin = batch.tasks.end;
      if (range.size() == 0 || batch.tasks.size() == 0) state.expected.pop_front();
    }
  }

  /// Runs the first tasks of `range`: as many as fit in a batch's time, and at least one. Those
  /// that finished before a failure are kept.
  [[nodiscard]] Batch run_batch(int thread, Range range) {
    const double start_s = elapsed();
    Batch batch{{range.begin, range.begin}, {}, 0, thread, start_s, start_s};
    guarded([&] { fill(batch, range.end); });
    return batch;
  }

  void fill(Batch& batch, std::uint64_t end) const {
    const ThreadState& state = states_[batch.worker];
    while (batch.tasks.end < end && batch.end_s - batch.start_s < max_batch_s) {
      const std::optional<Tally> tally = state.worker->run(batch.tasks.end, stop_);
      if (!tally) break;
      batch.tally += *tally;
      ++batch.tasks.end;
      const double began_s = std::exchange(batch.end_s, elapsed());
      batch.longest_s = std::max(batch.longest_s, batch.end_s - began_s);
      if (state.should_draw()) break;
    }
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
    } catch (...) {
      deadline_.stop();
      leave_setup(Phase::abandoned);
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      changed_.notify_one();
    }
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
  double start_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  int finished_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

Times drive(const TaskList& tasks, const Team& team, TaskQueue& queue, const Sink& sink,
            const std::stop_token& stop, const Watch& watch, const Clock& clock) {
  topology();  // It is that of the calling thread, not of a worker that is pinned already.
  return Driver(tasks, team, queue, sink, stop, clock).run(watch);
}

Times drive_all(const TaskList& tasks, const Team& team, const std::stop_token& stop,
                const Watch& watch, const Clock& clock) {
  TaskQueue queue({{0, tasks.size()}});
  return drive(
      tasks, team, queue, [](const Batch&) {}, stop, watch, clock);
}

}  // namespace boardbench::exec

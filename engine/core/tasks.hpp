// What a workload shows the driver: a numbered list of tasks whose results add up. A task's result
// depends only on the job and the task's number, so the sum is the same however the work is spread.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

#include "core/isa.hpp"

namespace boardbench {

/// The numbers from `begin` up to, and not including, `end`.
struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  [[nodiscard]] std::uint64_t size() const { return end - begin; }
  bool operator==(const Range&) const = default;
};

/// Counters that add up, modulo 2^64. Each workload gives the slots their meaning.
struct Tally {
  std::array<std::uint64_t, 32> slots{};
  std::uint64_t nodes = 0;  ///< A measure of work, which is no part of the answer.

  std::uint64_t& operator[](std::size_t slot) { return slots[slot]; }
  std::uint64_t operator[](std::size_t slot) const { return slots[slot]; }

  Tally& operator+=(const Tally& other) {
    for (std::size_t slot = 0; slot < slots.size(); ++slot) slots[slot] += other[slot];
    nodes += other.nodes;
    return *this;
  }
  bool operator==(const Tally& other) const { return slots == other.slots; }
};

/// One thread's private state. It runs any of its list's tasks, in any order.
class Worker {
 public:
  virtual ~Worker() = default;

  /// The task's tally, or nothing if it was stopped. A stop is noticed within a few milliseconds.
  virtual std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) = 0;

  /// A hint of the tasks that `run` will be asked for next, in order. A device does many at once.
  virtual void expect(std::span<const std::uint64_t> /*tasks*/) {}
  /// True if it would rather hear of further tasks before it runs those that it expects. The next
  /// call of `expect` then adds to them. That is how a device is given work ahead of time.
  [[nodiscard]] virtual bool wants_more() const { return false; }
};

/// A job, split into tasks numbered from 0. It is shared by all threads and outlives its workers.
class TaskList {
 public:
  virtual ~TaskList() = default;

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Worker> make_worker(Isa isa) const = 0;

  /// How many tasks a worker must `expect` at a time to reach its full speed.
  [[nodiscard]] virtual std::uint64_t least_grain() const { return 1; }
  /// How many neighbouring tasks to keep together in the order of running, where a worker is faster
  /// for having just run the one before.
  [[nodiscard]] virtual std::uint64_t least_block() const { return 1; }
};

}  // namespace boardbench

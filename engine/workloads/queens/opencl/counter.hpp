// Counts a plan's tasks in batches, and keeps the device a batch ahead of the host. The memory is
// bounded: work is split until its lists fit.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <stop_token>
#include <unordered_map>
#include <vector>

#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/opencl/pipeline.hpp"

namespace boardbench::queens::opencl {

class Counter {
 public:
  /// Both outlive it.
  Counter(const Setup& setup, const join::Plan& plan)
      : plan_(plan), key_bits_(setup.key_bits), pipeline_(setup) {}

  /// Adds a task to the batch that is being gathered. It does not wait for the device.
  void expect(std::uint64_t task);

  /// True until a full batch is ready to follow those that the device has.
  [[nodiscard]] bool wants_more() const { return work_.ready.empty(); }

  /// Waits for the solutions of a task, which need not have been expected. Nothing means a stop,
  /// after which none is. Throws if the halves of a single set of rows do not fit.
  std::optional<std::uint64_t> solutions(std::uint64_t task, const std::stop_token& stop);

 private:
  struct Count {
    std::uint64_t solutions = 0;
    std::size_t pairings_left = 0;
  };

  /// The pairings of one batch.
  struct Parcel {
    std::vector<join::Pairing> pairings;
    std::vector<Count*> counts;  ///< By pairing, that of its task.
    std::uint64_t halves = 0;    ///< A forecast.

    void add(const join::Pairing& pairing, Count& count);
    void credit(std::span<const std::uint64_t> scores) const;
    [[nodiscard]] bool empty() const { return pairings.empty(); }
  };

  /// A parcel moves down this list. The device has the last two.
  struct Work {
    std::unordered_map<std::uint64_t, Count> counts;  ///< By task.
    Parcel gathered;
    std::deque<Parcel> ready;
    Parcel listed;
    Parcel matched;
  };

  bool advance(const std::stop_token& stop);
  void send_gathered();
  void list_next();
  void match_listed(const std::stop_token& stop);
  void put_back_in_two(const Parcel& parcel);

  const join::Plan& plan_;
  int key_bits_;
  Pipeline pipeline_;
  Work work_;
};

}  // namespace boardbench::queens::opencl

// Counts any pairings in a bounded memory, by splitting the work until its lists fit.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "workloads/queens/opencl/pipeline.hpp"

namespace boardbench::queens::opencl {

class Counter {
 public:
  /// The setup outlives it.
  explicit Counter(const Setup& setup) : pipeline_(setup) {}

  /// How many pairings the next call should bring, judged by the latest.
  [[nodiscard]] std::size_t batch_size() const { return batch_size_; }

  /// The solutions that each pairing stands for. After a stop the counts mean nothing. Throws if
  /// the halves of a single set of rows do not fit.
  std::vector<std::uint64_t> count(std::span<const join::Pairing> pairings,
                                   const std::stop_token& stop);

 private:
  std::uint64_t count_in_pieces(const join::Pairing& pairing, const std::stop_token& stop);

  Pipeline pipeline_;
  std::size_t batch_size_ = 1;
};

}  // namespace boardbench::queens::opencl

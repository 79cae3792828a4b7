// Which halves each task of `join` pairs up, and for how many solutions each pair stands.
#pragma once

#include <cstdint>
#include <vector>

#include "workloads/queens/kernels/join/arms.hpp"
#include "workloads/queens/kernels/join/halves.hpp"
#include "workloads/queens/kernels/join/layout.hpp"

namespace boardbench::queens::join {

/// The top halves on some columns and the bottom halves on the rest.
struct Pairing {
  HalfChoice top;
  HalfChoice bottom;
  /// The solutions that a pair of lesser halves stands for. With a tied half it is half as many.
  std::uint64_t weight = 0;
};

/// Numbers the tasks for one size. An odd board has one list for each kind of `Middle`.
class Plan {
 public:
  explicit Plan(int size);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  [[nodiscard]] std::uint64_t size() const { return crossed_tasks_ + settled_choices_.size(); }

  /// A task's pairings, which share their right quarters. They point into the plan.
  [[nodiscard]] std::vector<Pairing> pairings(std::uint64_t task) const;

 private:
  [[nodiscard]] Pairing settled_pairing(Lines left, Lines right) const;
  [[nodiscard]] Pairing crossed_pairing(Lines left, Lines right) const;

  int half_;
  Layout settled_layout_;
  Layout crossed_layout_;
  Arms arms_;
  Arms plain_arms_;
  Arms top_rows_;  ///< With the middle row.
  ArmChoices settled_choices_;
  ArmChoices crossed_choices_;
  std::uint64_t crossed_tasks_;  ///< They come first. An even board has none.
};

}  // namespace boardbench::queens::join

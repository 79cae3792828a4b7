// Which halves each task of `join` pairs up, and for how many solutions each pair stands.
#pragma once

#include <cstdint>
#include <vector>

#include "workloads/queens/kernels/join/arms.hpp"
#include "workloads/queens/kernels/join/layout.hpp"
#include "workloads/queens/kernels/join/pairing.hpp"

namespace boardbench::queens::join {

/// Revision 2 divides the pairings of the largest board. Smaller ones have revision 1 only.
int latest_revision(int size);

/// By how many central diagonals a revision divides each pairing. Revision 0 means the latest.
int cuts(int size, int revision);

/// Numbers the tasks for one size. An odd board has one list for each kind of `Middle`.
///
/// With `cuts`, the whole list comes once for each choice, among that many central diagonals, of
/// those that the top half takes.
class Plan {
 public:
  static constexpr int most_pairings_per_task = 4;

  explicit Plan(int size, int cuts = 0);
  Plan(const Plan&) = delete;
  Plan& operator=(const Plan&) = delete;

  [[nodiscard]] std::uint64_t size() const { return tasks_per_part() << cuts_; }

  /// A task's pairings, which share their right quarters. They point into the plan.
  [[nodiscard]] std::vector<Pairing> pairings(std::uint64_t task) const;

 private:
  [[nodiscard]] std::uint64_t tasks_per_part() const {
    return crossed_tasks_ + settled_choices_.size();
  }
  void keep_part(Pairing& pairing, Mask part) const;
  [[nodiscard]] Pairing settled_pairing(Lines left, Lines right) const;
  [[nodiscard]] Pairing crossed_pairing(Lines left, Lines right) const;

  int half_;
  int cuts_;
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

#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "workloads/sudoku/search/restart.hpp"

namespace boardbench::sudoku {

inline constexpr std::size_t max_curve_points = 1000;

/// Collects a restart's changes of score. When they become too many, it keeps only the last of
/// those whose steps start with the same bits. That thins evenly on a logarithmic axis, so the
/// quick fall at the start stays whole. The lowest of them stays too if it is the best so far.
class CurveBuilder {
 public:
  explicit CurveBuilder(int start_collisions);

  /// Notes the score after a step.
  void observe(CurvePoint point);

  /// The curve, which ends at `last`.
  std::vector<CurvePoint> finish(CurvePoint last) &&;

 private:
  void add(CurvePoint point);

  std::vector<CurvePoint> points_;
  CurvePoint best_;
  int leading_bits_ = 64;
};

}  // namespace boardbench::sudoku

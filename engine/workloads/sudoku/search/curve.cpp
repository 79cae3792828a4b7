#include "workloads/sudoku/search/curve.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace boardbench::sudoku {

CurveBuilder::CurveBuilder(int start_collisions)
    : points_{{0, start_collisions}}, best_(points_[0]) {}

void CurveBuilder::observe(CurvePoint point) {
  if (point.collisions == points_.back().collisions) return;
  add(point);
  while (points_.size() >= max_curve_points) {
    --leading_bits_;
    const std::vector<CurvePoint> dense = std::exchange(points_, {points_.front()});
    best_ = dense.front();
    for (std::size_t index = 1; index < dense.size(); ++index) add(dense[index]);
  }
}

void CurveBuilder::add(CurvePoint point) {
  const int ignored = std::max(0, static_cast<int>(std::bit_width(point.step)) - leading_bits_);
  if (point.collisions < best_.collisions) best_ = point;
  while (!points_.empty() && points_.back().step >> ignored == point.step >> ignored &&
         points_.back() != best_) {
    points_.pop_back();
  }
  if (points_.empty() || points_.back().collisions != point.collisions) points_.push_back(point);
}

std::vector<CurvePoint> CurveBuilder::finish(CurvePoint last) && {
  if (points_.back().step == last.step) points_.pop_back();
  points_.push_back(last);
  return std::move(points_);
}

}  // namespace boardbench::sudoku

#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/random.hpp"
#include "workloads/sudoku/search/strategies/exact_cover.hpp"

namespace boardbench::sudoku {

/// A set of needs, from which one can be drawn at random.
class NeedSet {
 public:
  explicit NeedSet(std::size_t limit) : members_(limit), positions_(limit) {}

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Need draw(Random& random) const { return members_[random.below(size_)]; }

  void clear() { size_ = 0; }
  void insert(Need need) {
    positions_[need] = static_cast<std::uint16_t>(size_);
    members_[size_++] = static_cast<std::uint16_t>(need);
  }
  void erase(Need need) {
    const std::uint16_t last = members_[--size_];
    const std::uint16_t position = positions_[need];
    members_[position] = last;
    positions_[last] = position;
  }

 private:
  std::vector<std::uint16_t> members_;
  std::vector<std::uint16_t> positions_;
  int size_ = 0;
};

/// A grid in which every free cell shows a candidate, so that it has a collision score, but only
/// some cells are held. Held cells never collide with each other, and only they meet needs. A
/// released cell goes on showing its digit.
class PartialSolution {
 public:
  explicit PartialSolution(const ExactCover& cover)
      : cover_(cover),
        digits_(cover.need_limit() / 4),
        needs_(cover.need_limit()),
        unmet_(cover.need_limit()) {}

  /// Gives each free cell a random candidate, and holds those that collide with no held cell.
  void deal(Random& random, std::span<const int> weights);

  /// Replaces the weight of every need by `reweigh(need, weight)`.
  template <typename Reweigh>
  void reweigh_all(Reweigh reweigh) {
    for (const Need need : cover_.needs()) needs_[need].weight = reweigh(need, needs_[need].weight);
    for (const Need cell : cover_.free_cells()) {
      if (needs_[cell].holder != nobody) claim_needs(shown_in(cell));
    }
  }

  void add_weight(Need unmet, int weight) { needs_[unmet].weight += weight; }

  [[nodiscard]] const NeedSet& unmet() const { return unmet_; }
  [[nodiscard]] int collisions() const { return 2 * clashes_; }
  [[nodiscard]] Candidate shown_in(Need cell) const {
    return {static_cast<std::uint16_t>(cell), digits_[cell]};
  }

  /// How much the weight of the met needs would grow if the candidate were held.
  [[nodiscard]] int gain(Candidate candidate) const {
    const auto [cell, row, column, box] = cover_.needs_of(candidate);
    const auto net = [&](Need need) { return needs_[need].weight - needs_[need].holder_weight; };
    // One cell can be in the way both in the box and in a line, yet it is released only once.
    const std::uint16_t in_box = needs_[box].holder;
    const bool also_in_row = needs_[row].holder == in_box;
    const bool also_in_column = needs_[column].holder == in_box;
    const int twice = also_in_row | also_in_column;
    return net(cell) + net(row) + net(column) + net(box) + twice * needs_[box].holder_weight;
  }

  /// Holds the candidate, and calls `on_release` with each candidate that was in its way.
  template <typename OnRelease>
  void hold(Candidate candidate, OnRelease on_release) {
    for (const Need need : cover_.needs_of(candidate)) {
      if (needs_[need].holder == nobody) continue;
      const Candidate in_the_way = shown_in(needs_[need].holder);
      release(in_the_way);
      on_release(in_the_way);
    }
    hide(shown_in(candidate.cell));
    show(candidate);
    meet_needs(candidate);
  }

 private:
  static constexpr std::uint16_t nobody = UINT16_MAX;

  struct NeedState {
    int weight = 0;
    int holder_weight = 0;          ///< Of all four needs that the holder meets.
    std::uint16_t holder = nobody;  ///< The held cell that meets it.
    std::int16_t copies = 0;        ///< The cells, held or not, whose digit would meet it.
  };

  void show(Candidate candidate) {
    digits_[candidate.cell] = candidate.digit;
    for (const Need need : cover_.needs_of(candidate)) clashes_ += needs_[need].copies++;
  }

  void hide(Candidate candidate) {
    for (const Need need : cover_.needs_of(candidate)) clashes_ -= --needs_[need].copies;
  }

  void meet_needs(Candidate candidate) {
    for (const Need need : cover_.needs_of(candidate)) unmet_.erase(need);
    claim_needs(candidate);
  }

  void claim_needs(Candidate candidate) {
    const auto needs = cover_.needs_of(candidate);
    int weight = 0;
    for (const Need need : needs) weight += needs_[need].weight;
    for (const Need need : needs) {
      needs_[need].holder = candidate.cell;
      needs_[need].holder_weight = weight;
    }
  }

  void release(Candidate candidate) {
    for (const Need need : cover_.needs_of(candidate)) {
      needs_[need].holder = nobody;
      needs_[need].holder_weight = 0;
      unmet_.insert(need);
    }
  }

  const ExactCover& cover_;
  std::vector<std::uint16_t> digits_;  ///< That each cell shows.
  std::vector<NeedState> needs_;
  NeedSet unmet_;
  int clashes_ = 0;  ///< Unordered pairs.
};

inline void PartialSolution::deal(Random& random, std::span<const int> weights) {
  clashes_ = 0;
  unmet_.clear();
  for (const Need need : cover_.needs()) {
    needs_[need] = {.weight = weights[need]};
    unmet_.insert(need);
  }
  const auto is_unmet = [&](Need need) { return needs_[need].holder == nobody; };
  for (const Need cell : cover_.free_cells()) {
    const auto candidates = cover_.candidates_for(cell);
    const Candidate shown = candidates[random.below(static_cast<std::uint32_t>(candidates.size()))];
    show(shown);
    if (std::ranges::all_of(cover_.needs_of(shown), is_unmet)) meet_needs(shown);
  }
}

}  // namespace boardbench::sudoku

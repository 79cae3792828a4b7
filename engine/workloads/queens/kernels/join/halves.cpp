#include "workloads/queens/kernels/join/halves.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/halves.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::Pack;
using Tag = hn::ScalableTag<Mask>;
constexpr Tag tag;

/// Writes a half for each pair of quarters that fit, and returns the end of what it wrote.
Mask* pair_up(std::span<const Mask> longer, std::span<const Mask> shorter, const QuarterBits& bits,
              Mask* out) {
  const auto contested = hn::Set(tag, bits.contested);
  const auto kept_of_longer = hn::Set(tag, bits.kept_of_longer);
  const auto kept_of_shorter = hn::Set(tag, bits.kept_of_shorter);
  for (std::size_t at = 0; at < longer.size(); at += hn::Lanes(tag)) {
    const auto is_listed = hn::FirstN(tag, std::min(longer.size() - at, hn::Lanes(tag)));
    const auto quarters = hn::LoadU(tag, &longer[at]);
    const auto taken = hn::And(quarters, contested);
    const auto result = hn::And(quarters, kept_of_longer);
    for (const Mask quarter : shorter) {
      const auto other = hn::Set(tag, quarter);
      const Pack<Tag> pack(hn::And(is_listed, hn::Eq(hn::And(taken, other), hn::Zero(tag))));
      pack.store(hn::OrAnd(result, other, kept_of_shorter), out);
      out += pack.count();
    }
  }
  return out;
}

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {

/// One call of `list`, which fills the buffer and empties it into `visit`. The side with more
/// queens has the longer lists of quarters, and so fills the lanes better.
class HalfLister::Listing {
 public:
  Listing(HalfLister& lister, const HalfChoice& choice, const std::stop_token& stop,
          const Visit& visit)
      : lister_(lister),
        all_rows_(choice.layout->rows),
        left_is_longer_(std::popcount(choice.left_columns) > std::popcount(choice.right_columns)),
        stop_(stop),
        visit_(visit) {
    const auto& [left, right, rows, crossing] = *choice.layout;
    longer_ = &lister.choose_left(left, choice.left_columns);
    shorter_ = &lister.right_;
    shorter_->choose(right, choice.right_columns);
    bits_ = {left.shared & right.shared, left.shared & crossing, right.shared & crossing,
             choice.pattern};
    if (left_is_longer_) return;
    std::swap(longer_, shorter_);
    std::swap(bits_.kept_of_longer, bits_.kept_of_shorter);
  }

  /// Adds the halves whose left quarter takes one of these sets of rows. Tied ones come first.
  void add(std::span<const Lines> left_row_sets, bool tied) {
    for (const Lines left_rows : left_row_sets) {
      const Lines rows = left_is_longer_ ? left_rows : all_rows_ ^ left_rows;
      const bool goes_on = longer_->for_each_list(rows, [&](List longer) {
        return shorter_->for_each_list(all_rows_ ^ rows, [&](List shorter) {
          add_pairs(longer, shorter, tied);
          return !stop_.stop_requested();
        });
      });
      if (!goes_on) return;
    }
  }

  void flush() {
    visit_({.tied = {begin_, tied_end_}, .lesser = {tied_end_, end_}});
    end_ = tied_end_ = begin_;
  }

 private:
  using List = std::span<const Mask>;

  /// Pairs up as many of the shorter list at a time as are sure to fit.
  void add_pairs(List longer, List shorter, bool tied) {
    while (shorter.size() * longer.size() > room()) {
      const std::size_t fitting = room() / longer.size();
      append(longer, shorter.first(fitting), tied);
      shorter = shorter.subspan(fitting);
      if (room() < longer.size()) flush();
    }
    append(longer, shorter, tied);
  }

  void append(List longer, List shorter, bool tied) {
    Mask* const added = std::exchange(end_, lister_.pair_up_(longer, shorter, bits_, end_));
    if ((bits_.pattern.taken | bits_.pattern.vacant) != 0) {
      end_ = std::remove_if(added, end_, [&](Mask half) { return !bits_.pattern.admits(half); });
    }
    if (tied) tied_end_ = end_;
  }

  [[nodiscard]] std::size_t room() const { return lister_.halves_.end() - end_; }

  HalfLister& lister_;
  Lines all_rows_;
  bool left_is_longer_;
  const std::stop_token& stop_;
  const Visit& visit_;
  Quarters* longer_;
  Quarters* shorter_;
  QuarterBits bits_;
  Mask* begin_ = lister_.halves_.begin();
  Mask* tied_end_ = begin_;
  Mask* end_ = begin_;
};

HalfLister::HalfLister(int rows, std::size_t capacity, Isa isa)
    : right_(rows, isa), halves_(capacity), pair_up_(BOARDBENCH_FOR_ISA(isa, pair_up)) {
  for (int left = 0; left < remembered_lefts; ++left) lefts_.emplace_back(rows, isa);
}

std::uint64_t HalfLister::memory(int rows, std::size_t capacity) {
  return (remembered_lefts + 1) * Quarters::memory(rows) + Buffer<Mask>::memory(capacity);
}

void HalfLister::list(const HalfChoice& choice, const std::stop_token& stop, const Visit& visit) {
  Listing listing(*this, choice, stop, visit);
  listing.add(choice.tied_rows, true);
  listing.add(choice.lesser_rows, false);
  listing.flush();
}

Quarters& HalfLister::choose_left(const Quadrant& quadrant, Lines columns) {
  for (Quarters& left : lefts_) {
    if (left.has_chosen(quadrant, columns)) return left;
  }
  Quarters& left = lefts_[oldest_left_++ % lefts_.size()];
  left.choose(quadrant, columns);
  return left;
}

}  // namespace boardbench::queens::join
#endif

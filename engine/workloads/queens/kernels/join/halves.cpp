#include "workloads/queens/kernels/join/halves.hpp"

#include <algorithm>
#include <array>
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
using queens::HWY_NAMESPACE::are_disjoint;
using queens::HWY_NAMESPACE::Pack;
using Tag = hn::ScalableTag<Mask>;
constexpr Tag tag;

constexpr std::size_t lanes = hn::MaxLanes(tag);

/// This many vectors of the longer list stay in registers while the shorter passes.
constexpr std::size_t vectors_held = 4;
constexpr std::size_t piece_length = vectors_held * lanes;

/// `pair_up` for a piece of the longer list that fills at most so many vectors.
template <std::size_t vectors = vectors_held>
HWY_INLINE Mask* pair_piece(std::span<const Mask> piece, std::span<const Mask> shorter,
                            const QuarterBits& bits, Mask* out) {
  constexpr std::size_t last = vectors - 1;
  if constexpr (last > 0) {
    if (piece.size() <= last * lanes) return pair_piece<last>(piece, shorter, bits, out);
  }
  hn::Vec<Tag> held[vectors];
  for (std::size_t at = 0; at < vectors; ++at) held[at] = hn::LoadU(tag, &piece[at * lanes]);
  const auto is_listed = hn::FirstN(tag, piece.size() - last * lanes);
  const auto contested = hn::Set(tag, bits.contested);
  const auto kept_of_longer = hn::Set(tag, bits.kept_of_longer);
  const auto kept_of_shorter = hn::Set(tag, bits.kept_of_shorter);
  for (const Mask quarter : shorter) {
    const auto taken = hn::And(hn::Set(tag, quarter), contested);
    const auto kept = hn::And(hn::Set(tag, quarter), kept_of_shorter);
    hn::Vec<Tag> halves[vectors];
    std::array<std::size_t, vectors> counts;
    for (std::size_t at = 0; at < vectors; ++at) {
      const auto fits = are_disjoint(held[at], taken);
      const Pack<Tag> pack(at == last ? hn::And(fits, is_listed) : fits);
      halves[at] = pack.apply(hn::OrAnd(kept, held[at], kept_of_longer));
      counts[at] = pack.count();
    }
    for (std::size_t at = 0; at < vectors; out += counts[at++]) hn::StoreU(halves[at], tag, out);
  }
  return out;
}

/// Writes a half for each pair of quarters that fit, and returns the end of what it wrote.
Mask* pair_up(std::span<const Mask> longer, std::span<const Mask> shorter, const QuarterBits& bits,
              Mask* out) {
  while (!longer.empty()) {
    // From size 20 on, the lists of quarters outgrow the second-level cache.
    for (std::size_t at = 0; at < piece_length; at += cache_line / sizeof(Mask)) {
      __builtin_prefetch(longer.data() + piece_length + at);
    }
    const std::size_t length = std::min(longer.size(), piece_length);
    out = pair_piece(longer.first(length), shorter, bits, out);
    longer = longer.subspan(length);
  }
  return out;
}

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {

namespace {

/// Brings the quarters with the bit to the front, with no branch to mispredict, and counts them.
std::size_t partition(std::span<Mask> quarters, Mask bit) {
  std::size_t with = 0;
  for (Mask& quarter : quarters) {
    const bool has_bit = (quarter & bit) != 0;
    std::swap(quarter, quarters[with]);
    with += has_bit ? 1 : 0;
  }
  return with;
}

}  // namespace

/// One call of `list`. The side with more queens has the longer lists of quarters, and so fills the
/// lanes better.
class HalfLister::Listing {
 public:
  Listing(HalfLister& lister, const HalfChoice& choice, const std::stop_token& stop)
      : lister_(lister),
        all_rows_(choice.layout->rows),
        taken_(choice.pattern.taken),
        left_is_longer_(std::popcount(choice.left_columns) > std::popcount(choice.right_columns)),
        stop_(stop) {
    const auto& [left, right, rows, crossing] = *choice.layout;
    longer_ = &lister.choose_left({&left, choice.left_columns, choice.pattern.vacant});
    shorter_ = &lister.right_;
    shorter_->choose({&right, choice.right_columns, choice.pattern.vacant});
    bits_ = {left.shared & right.shared, left.shared & crossing, right.shared & crossing};
    if (left_is_longer_) return;
    std::swap(longer_, shorter_);
    std::swap(bits_.kept_of_longer, bits_.kept_of_shorter);
  }

  /// Adds the halves whose left quarter takes one of these sets of rows.
  void add(std::span<const Lines> left_row_sets) {
    for (const Lines left_rows : left_row_sets) {
      const Lines rows = left_is_longer_ ? left_rows : all_rows_ ^ left_rows;
      const bool goes_on = longer_->for_each_list(rows, [&](QuarterList longer) {
        return shorter_->for_each_list(all_rows_ ^ rows, [&](QuarterList shorter) {
          if (taken_ == 0) {
            add_pairs(longer, shorter);
          } else {
            add_taking(taken_, copy(longer, lister_.longer_copy_),
                       copy(shorter, lister_.shorter_copy_));
          }
          return !overflowed_ && !stop_.stop_requested();
        });
      });
      if (!goes_on) return;
    }
  }

  [[nodiscard]] std::span<Mask> halves() const { return {lister_.halves_.begin(), end_}; }
  [[nodiscard]] bool overflowed() const { return overflowed_; }

 private:
  using QuarterList = std::span<const Mask>;

  static std::span<Mask> copy(QuarterList list, const Buffer<Mask>& to) {
    return {to.begin(), std::ranges::copy(list, to.begin()).out};
  }

  /// Adds the pairs in which one quarter or the other has each bit of `taken`.
  void add_taking(Mask taken, std::span<Mask> longer, std::span<Mask> shorter) {
    if (longer.empty() || shorter.empty()) return;
    if (taken == 0) return add_pairs(longer, shorter);
    const Mask bit = taken & -taken;
    const std::size_t in_longer = partition(longer, bit & bits_.kept_of_longer);
    const std::size_t in_shorter = partition(shorter, bit & bits_.kept_of_shorter);
    add_taking(taken ^ bit, longer.first(in_longer), shorter.subspan(in_shorter));
    add_taking(taken ^ bit, longer.subspan(in_longer), shorter.first(in_shorter));
  }

  /// Pairs up as many of the shorter list at a time as are sure to fit.
  void add_pairs(QuarterList longer, QuarterList shorter) {
    while (shorter.size() * longer.size() > room()) {
      const std::size_t fitting = room() / longer.size();
      if (fitting == 0) {
        overflowed_ = true;
        return;
      }
      end_ = lister_.pair_up_(longer, shorter.first(fitting), bits_, end_);
      shorter = shorter.subspan(fitting);
    }
    end_ = lister_.pair_up_(longer, shorter, bits_, end_);
  }

  [[nodiscard]] std::size_t room() const { return lister_.halves_.end() - end_; }

  HalfLister& lister_;
  Lines all_rows_;
  Mask taken_;
  bool left_is_longer_;
  const std::stop_token& stop_;
  Quarters* longer_;
  Quarters* shorter_;
  QuarterBits bits_;
  Mask* end_ = lister_.halves_.begin();
  bool overflowed_ = false;
};

HalfLister::HalfLister(int rows, std::size_t capacity, Isa isa)
    : right_(rows, isa), halves_(capacity), pair_up_(BOARDBENCH_FOR_ISA(isa, pair_up)) {
  for (int left = 0; left < remembered_lefts; ++left) lefts_.emplace_back(rows, isa);
}

std::uint64_t HalfLister::memory(int rows, std::size_t capacity) {
  return (remembered_lefts + 1) * Quarters::memory(rows) + Buffer<Mask>::memory(capacity) +
         2 * Buffer<Mask>::memory(Quarters::longest_list);
}

HalfLister::List HalfLister::list(const HalfChoice& choice, const std::stop_token& stop) {
  Listing listing(*this, choice, stop);
  listing.add(choice.tied_rows);
  const std::size_t ties = listing.halves().size();
  listing.add(choice.lesser_rows);
  return {{listing.halves(), ties}, listing.overflowed()};
}

Quarters& HalfLister::choose_left(const QuarterChoice& choice) {
  for (Quarters& left : lefts_) {
    if (left.choice() == choice) return left;
  }
  Quarters& left = lefts_[oldest_left_++ % lefts_.size()];
  left.choose(choice);
  return left;
}

}  // namespace boardbench::queens::join
#endif

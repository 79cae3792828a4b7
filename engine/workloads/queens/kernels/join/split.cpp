// Two masks that both have some bit cannot fit. So the longer list is split on the bit that is
// busiest in both, and a quarter or so of all pairs goes unseen:
//
//                      shorter list
//                    lacks it   has it
//   longer  has it  |  count  |  skip   |
//   list   lacks it |       count       |
//
// Each part is split again until matching it is cheaper. The bit says nothing more in either part,
// so the highest bit moves into its place: masks get narrower, and at 32 bits they take half the
// room.
#include "workloads/queens/kernels/join/split.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/dispatch.hpp"
#include "workloads/queens/kernels/join/match.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/split.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/join/sift_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

constexpr std::size_t block_size = 64 * hn::MaxLanes(hn::ScalableTag<Mask>());
constexpr int short_width = 32;

/// The most room between two lists on a stack: it pads the first and aligns the second.
constexpr std::size_t list_spacing = 2 * largest_vector;

/// Holds copies of both sides, and the parts of parts, which shrink geometrically. Should it ever
/// be full, lists are matched without further splitting.
constexpr std::size_t stack_capacity(std::size_t capacity) {
  return 5 * capacity + 2 * list_spacing;
}

// Costs, in units of one query against one block.
constexpr std::size_t block_cost = 140;   // To transpose a block and fill its tables.
constexpr std::size_t choice_cost = 100;  // To choose a bit. Sifting a vector costs about 1.

std::size_t match_cost(std::size_t blocked, std::size_t queries) {
  return (blocked + block_size - 1) / block_size * (block_cost + queries);
}

std::size_t cheaper_match_cost(std::size_t first, std::size_t second) {
  return std::min(match_cost(first, second), match_cost(second, first));
}

/// Whether a split on a bit that half of each list has would save more than it costs.
template <typename Word>
bool is_worth_splitting(std::size_t longer, std::size_t shorter) {
  const std::size_t lanes = hn::MaxLanes(hn::ScalableTag<Word>());
  const std::size_t sifting = (2 * longer + shorter) / lanes;
  const std::size_t parts =
      cheaper_match_cost(longer / 2, shorter / 2) + cheaper_match_cost(longer / 2, shorter);
  return choice_cost + sifting + parts < cheaper_match_cost(longer, shorter);
}

/// The bit that the most pairs share, judged by samples, or nothing if no pair seems to share one.
template <typename Word>
std::optional<int> busiest_bit(std::span<Word> first, std::span<Word> second, int width) {
  const BitCounts in_first = sample_bits(first);
  const BitCounts in_second = sample_bits(second);
  int best = 0;  // The number of pairs, above the bit's own number.
  for (int bit = 0; bit < width; ++bit) {
    best = std::max(best, in_first[bit] * in_second[bit] * 64 + bit);
  }
  if (best < 64) return std::nullopt;
  return best % 64;
}

/// Counts pairs of masks of one type. Their lists come and go on a stack.
template <typename Word>
class Splitter {
 public:
  /// A splitter of long masks hands them to `narrower` as soon as they fit short ones.
  Splitter(std::size_t capacity, Isa isa, Splitter<ShortMask>* narrower = nullptr)
      : stack_(stack_capacity(capacity)), match_(matcher<Word>(isa)), narrower_(narrower) {}

  PairCounts count(const Halves& tops, const Halves& bottoms, const Squeeze& squeeze,
                   const std::stop_token& stop) {
    const auto copy = [&](const Halves& halves) {
      return keep(copy_squeezed(halves.tied, squeeze, copy_squeezed(halves.lesser, squeeze, top_)));
    };
    top_ = stack_.begin();
    const List all_tops = copy(tops);
    const List all_bottoms = copy(bottoms);
    const List lesser_tops = all_tops.first(tops.lesser.size());
    const List lesser_bottoms = all_bottoms.first(bottoms.lesser.size());
    const int width = squeeze.width;
    const std::uint64_t tied =
        match(all_tops.last(tops.tied.size()), all_bottoms, width, stop) +
        match(lesser_tops, all_bottoms.last(bottoms.tied.size()), width, stop);
    return {.tied = tied, .lesser = split(lesser_tops, lesser_bottoms, width, stop)};
  }

 private:
  using List = std::span<Word>;

  /// Counts the pairs, and overwrites both lists.
  std::uint64_t split(List longer, List shorter, int width, const std::stop_token& stop) {
    if (longer.size() < shorter.size()) std::swap(longer, shorter);
    if (shorter.empty() || stop.stop_requested()) return 0;
    if constexpr (std::is_same_v<Word, Mask>) {
      if (width <= short_width) {
        const Squeeze none((Mask{1} << width) - 1);
        return narrower_->count({{}, longer}, {{}, shorter}, none, stop).lesser;
      }
    }
    const bool splits = is_worth_splitting<Word>(longer.size(), shorter.size()) &&
                        has_room(longer.size() + shorter.size());
    const std::optional<int> bit = splits ? busiest_bit(longer, shorter, width) : std::nullopt;
    if (!bit) return match(longer, shorter, width, stop);

    Word* const base = top_;
    const BitMove move{.from = width - 1, .to = *bit};
    const List longer_with = keep(move_those_with(longer, move, top_));
    const List shorter_without = keep(copy_those_without(shorter, move, top_));
    const List longer_without = longer.first(longer.size() - longer_with.size());
    const std::uint64_t pairs = split(longer_with, shorter_without, width - 1, stop);
    top_ = base;
    return pairs + split(longer_without, shorter, width - 1, stop);
  }

  [[nodiscard]] std::uint64_t match(List first, List second, int width,
                                    const std::stop_token& stop) const {
    if (match_cost(second.size(), first.size()) < match_cost(first.size(), second.size())) {
      std::swap(first, second);
    }
    return first.empty() ? 0 : match_(first, second, width, stop);
  }

  /// Whether two more lists fit that hold this many masks together.
  [[nodiscard]] bool has_room(std::size_t masks) const {
    return static_cast<std::ptrdiff_t>(masks + 2 * list_spacing) <= stack_.end() - top_;
  }

  /// Keeps the list that was written from the top of the stack to `end`.
  List keep(Word* end) {
    const List list(top_, end);
    top_ += list.size() / largest_vector * largest_vector + list_spacing;
    return list;
  }

  Buffer<Word> stack_;
  Word* top_ = nullptr;
  Match<Word> match_;
  Splitter<ShortMask>* narrower_;
};

class SplittingCounter final : public PairCounter {
 public:
  SplittingCounter(std::size_t capacity, Isa isa)
      : short_(capacity, isa), long_(capacity, isa, &short_) {}

  PairCounts count(const Halves& tops, const Halves& bottoms, Mask contested,
                   const std::stop_token& stop) override {
    const Squeeze squeeze(contested);
    return squeeze.width <= short_width ? short_.count(tops, bottoms, squeeze, stop)
                                        : long_.count(tops, bottoms, squeeze, stop);
  }

 private:
  Splitter<ShortMask> short_;
  Splitter<Mask> long_;
};

std::unique_ptr<PairCounter> make_splitter(std::size_t capacity, Isa isa) {
  return std::make_unique<SplittingCounter>(capacity, isa);
}

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {

std::unique_ptr<PairCounter> make_pair_counter(std::size_t capacity, Isa isa) {
  return BOARDBENCH_FOR_ISA(isa, make_splitter)(capacity, isa);
}

std::uint64_t pair_counter_memory(std::size_t capacity) {
  const std::size_t masks = HWY_NAMESPACE::stack_capacity(capacity);
  return Buffer<Mask>::memory(masks) + Buffer<ShortMask>::memory(masks);
}

}  // namespace boardbench::queens::join
#endif

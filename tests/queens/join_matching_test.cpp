// The splitting and matching of `join`, against a double loop.
#include <gtest/gtest.h>

#include <algorithm>
#include <span>

#include "core/random.hpp"
#include "queens/effort.hpp"
#include "workloads/queens/kernels/join/match.hpp"
#include "workloads/queens/kernels/join/split.hpp"

namespace boardbench::queens::join {
namespace {

/// Random masks, followed by as many more as vector code may read.
template <typename Word>
class RandomMasks {
 public:
  /// Each of the `allowed` bits is set with a chance of one in 2 to the power of `thinning`.
  RandomMasks(std::size_t size, Mask allowed, int thinning, Random& random) : buffer_(size) {
    std::generate_n(buffer_.begin(), size + largest_block, [&] {
      Mask mask = allowed;
      for (int draw = 0; draw < thinning; ++draw) mask &= random.next();
      return static_cast<Word>(mask);
    });
  }

  [[nodiscard]] std::span<const Word> list() const { return {buffer_.begin(), buffer_.end()}; }

 private:
  Buffer<Word> buffer_;
};

template <typename Word>
std::uint64_t double_loop(std::span<const Word> first, std::span<const Word> second) {
  std::uint64_t pairs = 0;
  for (const Word one : first) {
    for (const Word other : second) pairs += (one & other) == 0 ? 1 : 0;
  }
  return pairs;
}

Mask lowest_bits(int width) { return (Mask{1} << width) - 1; }

template <typename Word>
void expect_matcher_agrees(int widest) {
  Random random(7);
  for (int width = 0; width <= widest; ++width) {
    for (const std::uint32_t size : {0U, 1U, 63U, 64U, 511U, 512U, 513U, random.below(1500)}) {
      const RandomMasks<Word> blocked(size, lowest_bits(width), 2, random);
      const RandomMasks<Word> queries(random.below(100), lowest_bits(width), 2, random);
      const std::uint64_t expected = double_loop(blocked.list(), queries.list());
      for (const Isa isa : isa_variants()) {
        EXPECT_EQ(matcher<Word>(isa)(blocked.list(), queries.list(), width, {}), expected)
            << isa.name << ", width " << width << ", size " << size;
      }
    }
  }
}

TEST(Match, AgreesWithADoubleLoopOnShortMasks) { expect_matcher_agrees<ShortMask>(32); }
TEST(Match, AgreesWithADoubleLoopOnLongMasks) { expect_matcher_agrees<Mask>(max_width); }

// Empty masks all fit, so each lane of the widest vector counts past 2^32 within one call.
TEST(Match, LaneCountersCannotWrap) {
  constexpr std::uint64_t size = 190'000;
  static_assert(size * size / (largest_block / 64) > std::uint64_t{1} << 32);
  Random random(1);
  const RandomMasks<ShortMask> empty(size, 0, 0, random);
  EXPECT_EQ(matcher<ShortMask>(best_isa())(empty.list(), empty.list(), 0, {}), size * size);
}

Mask union_of(const Halves& halves) {
  Mask bits = 0;
  for (const auto list : {halves.tied, halves.lesser}) {
    for (const Mask mask : list) bits |= mask;
  }
  return bits;
}

void expect_splitting_agrees(const Halves& tops, const Halves& bottoms, std::size_t capacity) {
  const PairCounts expected{.tied = double_loop(tops.tied, bottoms.tied) +
                                    double_loop(tops.tied, bottoms.lesser) +
                                    double_loop(tops.lesser, bottoms.tied),
                            .lesser = double_loop(tops.lesser, bottoms.lesser)};
  const Mask contested = union_of(tops) & union_of(bottoms);
  for (const Isa isa : isa_variants()) {
    const auto counter = make_pair_counter(capacity, isa);
    EXPECT_EQ(counter->count(tops, bottoms, contested, {}), expected) << isa.name;
  }
}

Halves with_ties(std::span<const Mask> masks, std::size_t tied) {
  return {.tied = masks.first(tied), .lesser = masks.subspan(tied)};
}

TEST(Split, AgreesWithADoubleLoop) {
  constexpr std::uint32_t capacity = testing::fast_build ? 6000 : 3000;
  Random random(11);
  for (const int width : {1, 3, 12, 30, 32, 33, 34, 35, 38, 43, max_width}) {
    for (const int thinning : {1, 2}) {
      SCOPED_TRACE(width);
      // One side lacks a bit or two altogether, as in a real task.
      const Mask unused = Mask{1} << random.below(width) | Mask{1} << random.below(width);
      const RandomMasks<Mask> tops(capacity, lowest_bits(width), thinning, random);
      const RandomMasks<Mask> bottoms(100 + random.below(capacity - 100),
                                      lowest_bits(width) & ~unused, 2, random);
      expect_splitting_agrees(with_ties(tops.list(), random.below(100)),
                              with_ties(bottoms.list(), random.below(100)), capacity);
    }
  }
}

// If one list has every bit and the other almost none, parts do not shrink and the stack fills up.
TEST(Split, CopesWithListsThatSplitBadly) {
  constexpr std::size_t capacity = 4000;
  Random random(13);
  const RandomMasks<Mask> full(capacity, lowest_bits(max_width), 0, random);
  const RandomMasks<Mask> sparse(capacity - 1, lowest_bits(max_width), 6, random);
  const RandomMasks<Mask> empty(capacity, 0, 0, random);
  expect_splitting_agrees(with_ties(full.list(), 0), with_ties(sparse.list(), 0), capacity);
  expect_splitting_agrees(with_ties(full.list(), 0), with_ties(full.list(), 0), capacity);
  expect_splitting_agrees(with_ties(empty.list(), 0), with_ties(full.list(), capacity), capacity);
  expect_splitting_agrees({}, with_ties(sparse.list(), 1), capacity);
}

}  // namespace
}  // namespace boardbench::queens::join

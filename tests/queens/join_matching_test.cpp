// The narrowing, splitting and matching of `join`, against a double loop.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "queens/effort.hpp"
#include "workloads/queens/kernels/board.hpp"
#include "workloads/queens/kernels/join/match.hpp"
#include "workloads/queens/kernels/join/narrow.hpp"

namespace boardbench::queens::join {
namespace {

constexpr int widest = 2 * max_size - 2;

/// Random masks, followed by as many more as vector code may read.
template <typename Word>
class RandomHalves {
 public:
  /// Each of the `allowed` bits is set with a chance of one in 2 to the power of `thinning`.
  RandomHalves(std::size_t size, std::size_t ties, Mask allowed, int thinning, Random& random)
      : masks_(size + largest_block), ties_(std::min(ties, size)), buffer_(size) {
    std::ranges::generate(masks_, [&] {
      Mask mask = allowed;
      for (int draw = 0; draw < thinning; ++draw) mask &= random.next();
      return static_cast<Word>(mask);
    });
  }

  /// A fresh copy, which may be overwritten.
  [[nodiscard]] Halves<Word> list() const {
    std::ranges::copy(masks_, buffer_.begin());
    return {{buffer_.begin(), buffer_.end()}, ties_};
  }

 private:
  std::vector<Word> masks_;
  std::size_t ties_;
  Buffer<Word> buffer_;
};

template <typename Word>
std::uint64_t fitting_pairs(std::span<Word> first, std::span<Word> second) {
  std::uint64_t pairs = 0;
  for (const Word one : first) {
    for (const Word other : second) pairs += (one & other) == 0 ? 1 : 0;
  }
  return pairs;
}

template <typename Word>
PairCounts double_loop(const Halves<Word>& first, const Halves<Word>& second) {
  return {.tied = fitting_pairs(first.tied(), second.masks) +
                  fitting_pairs(first.lesser(), second.tied()),
          .lesser = fitting_pairs(first.lesser(), second.lesser())};
}

Mask lowest_bits(int width) { return (Mask{1} << width) - 1; }

TEST(Match, AgreesWithADoubleLoop) {
  Random random(7);
  for (int width = 0; width <= short_width; ++width) {
    for (const std::uint32_t size : {0U, 1U, 63U, 64U, 511U, 512U, 513U, random.below(1500)}) {
      const RandomHalves<ShortMask> blocked(size, random.below(size + 1), lowest_bits(width), 2,
                                            random);
      const RandomHalves<ShortMask> queries(random.below(500), random.below(20), lowest_bits(width),
                                            2, random);
      const PairCounts expected = double_loop(blocked.list(), queries.list());
      for (const Isa isa : isa_variants()) {
        EXPECT_EQ(matcher(isa)(blocked.list(), queries.list(), width, {}), expected)
            << isa.name << ", width " << width << ", size " << size;
      }
    }
  }
}

TEST(Match, KeepsTiesApartAcrossPieces) {
  constexpr int width = 27;
  Random random(8);
  const RandomHalves<ShortMask> mostly_tied(longest_piece + 70, longest_piece + 9,
                                            lowest_bits(width), 2, random);
  const RandomHalves<ShortMask> few_tied(longest_piece + 1, 5, lowest_bits(width), 2, random);
  const PairCounts expected = double_loop(mostly_tied.list(), few_tied.list());
  for (const Isa isa : isa_variants()) {
    EXPECT_EQ(matcher(isa)(mostly_tied.list(), few_tied.list(), width, {}), expected) << isa.name;
    EXPECT_EQ(matcher(isa)(few_tied.list(), mostly_tied.list(), width, {}), expected) << isa.name;
  }
}

// Empty masks all fit, so each lane of the widest vector counts past 2^32 within one call.
TEST(Match, LaneCountersCannotWrap) {
  if (!testing::fast_build) GTEST_SKIP() << "too slow for this build";
  constexpr std::uint64_t size = 190'000;
  static_assert(size * size / (largest_block / 64) > std::uint64_t{1} << 32);
  Random random(1);
  const RandomHalves<ShortMask> empty(size, 0, 0, 0, random);
  EXPECT_EQ(matcher(best_isa())(empty.list(), empty.list(), 0, {}).lesser, size * size);
}

Mask union_of(const LongHalves& halves) {
  Mask bits = 0;
  for (const Mask mask : halves.masks) bits |= mask;
  return bits;
}

void expect_narrowing_agrees(const RandomHalves<Mask>& first, const RandomHalves<Mask>& second,
                             std::size_t capacity) {
  const PairCounts expected = double_loop(first.list(), second.list());
  const Mask contested = union_of(first.list()) & union_of(second.list());
  for (const Isa isa : isa_variants()) {
    Narrower narrower(capacity, 64 - std::countl_zero(contested), isa);
    EXPECT_EQ(narrower.count({first.list(), second.list()}, contested, {}), expected) << isa.name;
  }
}

// Up to 32 bits the lists go straight to the splitter, and each further ten take a round.
TEST(Narrow, AgreesWithADoubleLoop) {
  Random random(11);
  for (const int width : {1, 3, 12, 26, 30, 33, 34, 35, 36, 39, 44, 45, 47}) {
    for (const int thinning : {1, 2}) {
      SCOPED_TRACE(width);
      const std::uint32_t capacity = width > 40 ? 600 : testing::fast_build ? 6000 : 3000;
      // One side lacks a bit or two altogether, as in a real task.
      const Mask unused = Mask{1} << random.below(width) | Mask{1} << random.below(width);
      const RandomHalves<Mask> first(capacity, random.below(300), lowest_bits(width), thinning,
                                     random);
      const RandomHalves<Mask> second(capacity / 2 + random.below(capacity / 2), random.below(300),
                                      lowest_bits(width) & ~unused, 2, random);
      expect_narrowing_agrees(first, second, capacity);
    }
  }
}

TEST(Narrow, TakesTheWidestMasks) {
  constexpr std::size_t size = 60;
  Random random(12);
  const RandomHalves<Mask> first(size, 10, lowest_bits(widest), 2, random);
  const RandomHalves<Mask> second(size, 20, lowest_bits(widest), 2, random);
  ASSERT_EQ(union_of(first.list()) & union_of(second.list()), lowest_bits(widest));
  ASSERT_GT(double_loop(first.list(), second.list()).lesser, 0U);
  expect_narrowing_agrees(first, second, size);
}

// If one list has every bit and the other almost none, parts do not shrink and the stack fills up.
TEST(Narrow, CopesWithListsThatSplitBadly) {
  constexpr std::size_t capacity = 4000;
  Random random(13);
  for (const int width : {short_width, 38}) {
    const auto halves = [&](std::size_t size, std::size_t ties, int thinning) {
      return RandomHalves<Mask>(size, ties, lowest_bits(width), thinning, random);
    };
    expect_narrowing_agrees(halves(capacity, 0, 0), halves(capacity - 1, 0, 5), capacity);
    expect_narrowing_agrees(halves(capacity, 0, 0), halves(capacity, 0, 0), capacity);
    expect_narrowing_agrees(halves(capacity, 0, 64), halves(capacity, capacity, 0), capacity);
    expect_narrowing_agrees(halves(0, 0, 0), halves(capacity, 1, 5), capacity);
  }
}

}  // namespace
}  // namespace boardbench::queens::join

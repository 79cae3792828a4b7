#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>

#include "core/isa.hpp"
#include "core/random.hpp"
#include "core/tally.hpp"

namespace boardbench {
namespace {

TEST(Isa, NamesAreUniqueAndEndWithScalar) {
  std::set<std::string_view> names;
  for (const Isa& isa : available_isas()) EXPECT_TRUE(names.insert(isa.name).second);
  EXPECT_EQ(scalar_isa().name, "scalar");
  EXPECT_EQ(best_isa(), isa_variants().front());
}

TEST(Tally, ASumOverflowsOnlyIfItsTotalDoesInAnyOrder) {
  constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
  std::array<std::int64_t, 5> values{-most, -most, 0, most, most};
  do {
    std::array<Tally, 2> halves{};
    for (std::size_t nth = 0; nth < values.size(); ++nth) {
      halves.at(nth / 3).offer(15, Rule::sum, values.at(nth));
    }
    Tally sum = halves[0] += halves[1];
    EXPECT_EQ(sum.value(15), 0);
    sum.offer(15, Rule::sum, -most - 1);
    EXPECT_EQ(sum.value(15), -most - 1);
    sum.offer(15, Rule::sum, -1);
    EXPECT_TRUE(sum.overflows(15));
    EXPECT_EQ(sum.value(15), std::nullopt);
  } while (std::ranges::next_permutation(values).found);
}

TEST(Tally, KeepsTheLeastAndTheGreatestOfWhatWasOffered) {
  Tally whole;
  for (const std::int64_t value : {3, -7, 5}) {
    Tally part;
    part.offer(0, Rule::min, value);
    part.offer(1, Rule::max, value - 10);
    whole += part;
    whole += Tally();
  }
  EXPECT_EQ(whole.value(0), -7);
  EXPECT_EQ(whole.value(1), -5);
  EXPECT_EQ(whole.value(2), std::nullopt);
}

TEST(Tally, CountersWrapAndCarryNothing) {
  Tally sum{{~std::uint64_t{0}}};
  sum += Tally{{2}};
  EXPECT_EQ(sum, Tally{{1}});
}

TEST(Random, GivesThePublishedSplitMix64Sequence) {
  Random random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(Random, ShufflesUniformly) {
  Random random(1);
  std::map<std::array<int, 4>, int> seen;
  for (int trial = 0; trial < 24'000; ++trial) {
    std::array items{0, 1, 2, 3};
    random.shuffle<int>(items);
    ++seen[items];
  }
  ASSERT_EQ(seen.size(), 24U);
  for (const auto& [order, count] : seen) EXPECT_NEAR(count, 1000, 130);  // Four deviations.
}

TEST(Random, NeighbouringSeedsShareNoDerivedSeed) {
  std::set<std::uint64_t> derived;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    for (std::uint64_t number = 0; number < 100; ++number) derived.insert(mix(seed, number));
  }
  EXPECT_EQ(derived.size(), 100U * 100);
}

}  // namespace
}  // namespace boardbench

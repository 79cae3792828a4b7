// The lists and the matcher of `parity`, against a double loop.
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "core/random.hpp"
#include "queens/effort.hpp"
#include "workloads/queens/kernels/parity/limits.hpp"
#include "workloads/queens/kernels/parity/match.hpp"
#include "workloads/queens/kernels/parity/necklaces.hpp"
#include "workloads/queens/kernels/parity/table.hpp"

namespace boardbench::queens::parity {
namespace {

struct Queen {
  int row;
  int column;
};
using Placement = std::vector<Queen>;

bool attack(Queen one, Queen other) {
  return std::abs(one.row - other.row) == std::abs(one.column - other.column);
}

bool fit(const Placement& one, const Placement& other) {
  return std::ranges::none_of(one, [&](Queen queen) {
    return std::ranges::any_of(other, [&](Queen next) { return attack(queen, next); });
  });
}

/// The placements in squares of the board, with the quarter's middle square at `middle`.
std::vector<Placement> plain_placements(const Quarter& quarter, Lines set, Gap middle) {
  std::vector<int> columns;
  for_each_line(set, [&](int column) { columns.push_back(column); });
  std::vector<Placement> found;
  do {
    Placement placement;
    bool is_safe = true;
    for_each_line(quarter.rows, [&](int row) {
      const Queen queen{2 * (row - quarter.middle_row()) + middle.down,
                        2 * (columns[placement.size()] - quarter.middle_column) + middle.right};
      is_safe = is_safe && fit(placement, {queen});
      placement.push_back(queen);
    });
    if (is_safe) found.push_back(placement);
  } while (std::ranges::next_permutation(columns).found);
  return found;
}

/// Some rows, and some sets of as many columns.
struct Side {
  Quarter quarter;
  ColumnSets sets;

  Side(int columns, int queens, std::size_t count, Random& random) {
    const auto draw = [&] {
      Lines set = 0;
      while (std::popcount(set) < queens) set |= line(static_cast<int>(random.below(columns)));
      return set;
    };
    const Lines rows = draw();
    quarter = {rows == 0 ? 0 : rows >> lowest(rows), columns, columns / 2};
    while (sets.size() < count) sets.push_back(draw());
  }
};

std::vector<std::uint32_t> plain_counts(const Side& queries, const Side& lanes, Gap gap) {
  std::vector<std::vector<Placement>> by_query_set;
  by_query_set.reserve(queries.sets.size());
  for (const Lines set : queries.sets) {
    by_query_set.push_back(plain_placements(queries.quarter, set, gap));
  }
  std::vector<std::uint32_t> counts;
  for (const Lines lane_set : lanes.sets) {
    const auto lane_placements = plain_placements(lanes.quarter, lane_set, {0, 0});
    for (const auto& query_placements : by_query_set) {
      std::uint32_t& count = counts.emplace_back();
      for (const Placement& query : query_placements) {
        for (const Placement& lane : lane_placements) count += fit(query, lane) ? 1 : 0;
      }
    }
  }
  return counts;
}

std::vector<std::uint32_t> matched_counts(const Side& query_side, const Side& lane_side, Gap gap,
                                          Density density, Isa isa) {
  ListingSpace space;
  const Queries queries =
      lister(isa).queries(query_side.quarter, {&query_side.sets, 1}, space, {})[0];
  const Lanes lanes =
      lister(isa).lanes(lane_side.quarter, {&lane_side.sets, 1}, density, space, {})[0];

  Table table;
  table.reshape(lanes.sets, Queries::most_sets);
  const Target target{&queries, table[0], table.columns()};
  matcher(isa)({&target, 1}, lanes, gap, *std::make_unique<MatchingSpace>(), {});
  std::vector<std::uint32_t> counts;
  for (std::size_t row = 0; row < lanes.sets; ++row) {
    counts.insert(counts.end(), table[row], table[row] + queries.sets);
  }
  return counts;
}

/// Returns the largest count.
std::uint32_t expect_matches(const Side& queries, const Side& lanes, Gap gap) {
  const std::vector<std::uint32_t> expected = plain_counts(queries, lanes, gap);
  for (const Isa isa : isa_variants()) {
    for (const Density density : {Density::dense, Density::sparse}) {
      EXPECT_EQ(matched_counts(queries, lanes, gap, density, isa), expected)
          << isa.name << ", " << queries.quarter.queens() << " and " << lanes.quarter.queens();
    }
  }
  return std::ranges::max(expected);
}

TEST(ParityMatching, AgreesWithADoubleLoop) {
  Random random(1);
  for (int queens = 0; queens <= (testing::fast_build ? 9 : 6); ++queens) {
    for (const int columns : {9, 14}) {
      const Side queries(columns, queens, queens < 6 ? 19 : 2, random);
      const Side lanes(columns, queens < 6 ? 5 : 3, 40, random);
      const Gap gap{2 * static_cast<int>(random.below(8)) - 7, queens % 2 == 0 ? 1 : -1};
      expect_matches(queries, lanes, gap);
    }
  }
}

// Six lanes of one set share a byte, and a set of six queens has enough queries to overflow it.
TEST(ParityMatching, CountsSinglyWhereAByteWouldOverflow) {
  Random random(2);
  const Side queries(14, 6, 4, random);
  const Side lanes(14, 3, 12, random);
  EXPECT_GT(expect_matches(queries, lanes, {19, 1}), 255U);
}

TEST(ParityTables, MultiplyPastThirtyTwoBits) {
  const auto filled = [](std::uint32_t value) {
    Table table;
    table.reshape(1, Table::step);
    std::fill_n(table[0], Table::step, value);
    return table;
  };
  constexpr std::uint32_t heavy = 0xffff'ffff;
  constexpr std::uint32_t light = 1236 * 1236;
  for (const Isa isa : isa_variants()) {
    EXPECT_EQ(table_routines(isa).multiply(filled(heavy), filled(light), filled(16)),
              Table::step * heavy * light * 16);
  }
}

/// Moving or mirroring a set keeps its placements, and so does swapping rows with columns.
std::size_t longest_list(int columns, int queens) {
  const Necklaces ring(columns);
  std::vector<ColumnSets> shapes;
  ListingSpace space;
  std::size_t longest = 0;
  for (Lines set = 1; set < line(columns); set += 2) {
    const Lines mirror = ring.reversed(set);
    if (std::popcount(set) != queens || mirror >> lowest(mirror) < set) continue;
    shapes.push_back({set});
    for (const Queries& list :
         lister(best_isa()).queries({set, columns, columns / 2}, shapes, space, {})) {
      longest = std::max(longest, list.size);
    }
  }
  return longest;
}

void expect_most_placements(int size, int first, int last) {
  for (int queens = first; queens <= last; ++queens) {
    EXPECT_EQ(longest_list(size / 2, queens), most_placements(size, queens)) << queens;
  }
}

TEST(ParityLists, AreAsLongAsTheLimitsSay) {
  expect_most_placements(24, 1, testing::fast_build ? 8 : 5);
  expect_most_placements(28, 1, testing::fast_build ? 6 : 4);
}

// It takes half a minute. Run it with --gtest_also_run_disabled_tests.
TEST(ParityLists, DISABLED_AreAsLongAsTheLimitsSayForTheFullestQuarters) {
  expect_most_placements(24, 9, 9);
  expect_most_placements(28, 7, 11);
}

}  // namespace
}  // namespace boardbench::queens::parity

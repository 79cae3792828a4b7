#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <unordered_set>

#include "support.hpp"
#include "workloads/sudoku/search/strategies/scan_reference.hpp"
#include "workloads/sudoku/search/strategies/scan_rules.hpp"

namespace boardbench::sudoku {
namespace {

/// The job's restarts by the scalar reference.
std::vector<Restart> by_reference(Search search) {
  Strategy reference = *search.strategy;
  reference.make_searcher = [](const Search& own, Isa) -> std::unique_ptr<Searcher> {
    return make_searcher(own, scan::make_reference());
  };
  search.strategy = &reference;
  return record(search);
}

void expect_every_isa_matches_the_reference(const Search& search) {
  const std::vector<Restart> expected = by_reference(search);
  for (const Isa isa : isa_variants()) {
    EXPECT_TRUE(record(search, Curves::no, isa) == expected)
        << isa.name << ", " << search.restarts << " restarts of " << search.max_steps << " steps";
  }
}

TEST(Scan, EveryIsaMatchesTheReference) {
  for (const int restarts : {1, 15, 17, 63, 64, 65, 1000}) {
    expect_every_isa_matches_the_reference(search_of("scan", scan::shape, restarts));
  }
}

TEST(Scan, EveryIsaStopsAtTheSameStep) {
  Search search = search_of("scan", scan::shape, 150);
  const std::uint64_t needed = record(search).front().steps;
  for (const std::uint64_t budget :
       std::vector<std::uint64_t>{1, 35, 36, 37, 323, 324, 325, 1296, 1500, needed - 1, needed}) {
    search.max_steps = budget;
    expect_every_isa_matches_the_reference(search);
  }
}

TEST(Scan, ATurnTriesEverySwapOnce) {
  std::set<std::set<int>> swaps;
  for (int step = 0; step < scan::steps_in_turn; ++step) {
    const auto [first, second] =
        scan::digits_of(step / scan::swaps_in_round, step % scan::swaps_in_round);
    EXPECT_NE(first, second);
    swaps.insert({first, second});
  }
  EXPECT_EQ(swaps.size(), 9U * 8 / 2);
}

TEST(Scan, TheTablesHoldEveryShuffleOnce) {
  std::set<std::array<int, 3>> heads;
  for (const auto& head : scan::heads) {
    EXPECT_TRUE(std::ranges::is_permutation(head, scan::heads.front()));
    heads.insert({head[0], head[1], head[2]});
  }
  EXPECT_EQ(heads.size() * std::set(scan::tails.begin(), scan::tails.end()).size(), 362'880U);
}

/// Whether the three boxes of a band hold the same three row triples.
bool is_pure(const Grid& grid, int band, bool transposed) {
  const auto triple = [&](int line, int box) {
    int digits = 0;
    for (int along = 3 * box; along < 3 * box + 3; ++along) {
      digits |=
          1 << (transposed ? grid.at(along, 3 * band + line) : grid.at(3 * band + line, along));
    }
    return digits;
  };
  // If one triple moves as a whole, so do the others.
  return triple(0, 0) == triple(1, 1) || triple(0, 0) == triple(2, 1);
}

TEST(Scan, GridsDoNotRepeatAndShowLittleBias) {
  constexpr int count = 100'000;
  std::unordered_set<std::string> grids;
  std::array<int, 2> pure{};
  for (const Restart& restart : record(search_of("scan", scan::shape, count))) {
    ASSERT_EQ(restart.outcome, Outcome::solved);
    for (int band = 0; band < 3; ++band) {
      for (const bool transposed : {false, true})
        pure[transposed] += is_pure(restart.grid, band, transposed);
    }
    grids.insert(key_of(restart.grid));
  }
  EXPECT_EQ(grids.size(), std::size_t{count});
  for (const int bands : pure) {
    EXPECT_GT(bands / (3.0 * count), 0.033);
    EXPECT_LT(bands / (3.0 * count), 0.046);
  }
}

}  // namespace
}  // namespace boardbench::sudoku

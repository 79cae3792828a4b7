#include "workloads/queens/kernels/vector_search.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "core/random.hpp"
#include "queens/effort.hpp"
#include "queens/plain_search.hpp"

namespace boardbench::queens {
namespace {

using testing::Queens;

std::vector<int> shuffled_lines(int size, Random& random) {
  std::vector<int> lines(size);
  std::iota(lines.begin(), lines.end(), 0);
  random.shuffle(std::span(lines));
  return lines;
}

/// A random solution, in random order of rows: greedy placements, repeated until one succeeds.
Queens random_solution(int size, Random& random) {
  const std::vector<int> rows = shuffled_lines(size, random);
  for (;;) {
    std::vector<int> columns = shuffled_lines(size, random);
    Queens queens;
    for (int at = 0; at < size; ++at) {
      const auto safe = std::find_if(columns.begin() + at, columns.end(), [&](int column) {
        return testing::is_safe(queens, {rows[at], column});
      });
      if (safe == columns.end()) break;
      std::iter_swap(columns.begin() + at, safe);
      queens.push_back({rows[at], columns[at]});
    }
    if (std::ssize(queens) == size) return queens;
  }
}

/// Takes the last queens off a solution, and has every instruction set count the ways to put as
/// many back. Returns their number.
std::uint64_t expect_plain_count(const Queens& solution, int removed) {
  const int size = static_cast<int>(solution.size());
  Queens kept(solution.begin(), solution.end() - removed);
  Board board(size);
  for (const auto [row, column] : kept) board = board.with_queen(row, column);

  std::vector<Queens> candidates;
  for (const auto queen : std::span(solution).last(removed)) {
    Queens& cells = candidates.emplace_back();
    for (int column = 0; column < size; ++column) {
      if (testing::is_safe(kept, {queen.row, column})) cells.push_back({queen.row, column});
    }
  }
  std::uint64_t expected = 0;
  testing::plain_search(kept, candidates, [&](const Queens&) { ++expected; });

  for (const Isa isa : isa_variants()) {
    EXPECT_EQ(count_completions(board, isa, {}).solutions, expected)
        << isa.name << ", size " << size << ", " << removed << " rows open";
  }
  return expected;
}

TEST(VectorSearch, MatchesAPlainSearchOnDeepSubBoardsOfEverySize) {
  Random random(19);
  for (int size = 4; size <= max_size; ++size) {
    std::uint64_t completions = 0;
    for (int removed = 0; removed <= std::min(size, size / 4 + (testing::fast_build ? 8 : 6));
         ++removed) {
      completions += expect_plain_count(random_solution(size, random), removed);
    }
    EXPECT_GT(completions, 4U);
  }
}

// Open rows that are adjacent fill the whole window of diagonals, and make it slide row by row.
TEST(VectorSearch, MatchesAPlainSearchOnBandsOfOpenRows) {
  constexpr int band = testing::fast_build ? 13 : 11;
  Random random(28);
  for (int size = 19; size <= max_size; ++size) {
    for (const int first_open : {0, 3, size - band}) {
      Queens solution = random_solution(size, random);
      std::partition(solution.begin(), solution.end(), [&](testing::Queen queen) {
        return queen.row < first_open || queen.row >= first_open + band;
      });
      EXPECT_GT(expect_plain_count(solution, band), 0U);
    }
  }
}

// One search finds more than a 16-bit lane could count, in each of sixteen lanes.
TEST(VectorSearch, CountsOutsideItsLanes) {
  static_assert(sizeof(count_completions(Board(1), {}, {}).solutions) == sizeof(std::uint64_t));
  EXPECT_EQ(count_completions(Board(15), best_isa(), {}).solutions, 2'279'184U);
}

}  // namespace
}  // namespace boardbench::queens

// The tasks of `join`, and the quarters and halves that it lists for them.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "core/random.hpp"
#include "queens/effort.hpp"
#include "queens/plain_search.hpp"
#include "workloads/queens/kernels/join/counter.hpp"
#include "workloads/queens/kernels/join/plan.hpp"

namespace boardbench::queens::join {
namespace {

using testing::Queen;
using testing::Queens;
using Masks = std::vector<Mask>;

/// Board coordinates, worked out apart from `Layout`.
struct Coordinates {
  int size;
  int half = size / 2;

  [[nodiscard]] int of(int index, bool before_centre) const {
    if (index == half) return half;
    return before_centre ? half - 1 - index : size - half + index;
  }

  /// Follows each of a queen's diagonals to the top half's last row and one step further.
  [[nodiscard]] Mask crossings(Queen queen) const {
    Mask mask = 0;
    for (const int slope : {-1, 1}) {
      const int above = queen.column + slope * (size - half - 1 - queen.row);
      const auto [left, right] = std::minmax({above, above + slope});
      if (left >= 0 && right < size) mask |= Mask{1} << (2 * left + (slope + 1) / 2);
    }
    return mask;
  }

  /// Whether the middle column's queen, if there is one, is nearer the centre than the row's.
  [[nodiscard]] bool has_ordered_middle(const Queens& queens) const {
    const auto in_row = std::ranges::find(queens, half, &Queen::row);
    const auto in_column = std::ranges::find(queens, half, &Queen::column);
    if (size % 2 == 0 || in_row == queens.end()) return true;
    return half - in_column->row < std::abs(in_row->column - half);
  }
};

/// The chosen halves whose left quarter takes one of the given sets of rows, sorted.
Masks plain_halves(int size, const Pairing& pairing, const HalfChoice& choice,
                   std::span<const Lines> left_rows) {
  const Coordinates at{size};
  const bool top = choice.layout == pairing.top.layout;
  const bool centre_taken = size % 2 == 1 && pairing.top.layout->rows == lines_below(at.half);
  const Queens centre = centre_taken ? Queens{{at.half, at.half}} : Queens{};
  Masks masks;
  for (const Lines rows : left_rows) {
    std::vector<Queens> candidates;
    for_each_line(choice.layout->rows, [&](int row) {
      const bool left = (rows & line(row)) != 0;
      Queens& cells = candidates.emplace_back();
      for_each_line(left ? choice.left_columns : choice.right_columns, [&](int column) {
        const Queen queen{at.of(row, top), at.of(column, left)};
        if (testing::is_safe(centre, queen)) cells.push_back(queen);
      });
    });
    Queens queens;
    testing::plain_search(queens, candidates, [&](const Queens& half) {
      if (!at.has_ordered_middle(half)) return;
      Mask mask = 0;
      for (const Queen queen : half) mask |= at.crossings(queen);
      if (choice.pattern.admits(mask)) masks.push_back(mask);
    });
  }
  std::ranges::sort(masks);
  return masks;
}

Masks sorted(std::span<const Mask> list) {
  Masks masks(list.begin(), list.end());
  std::ranges::sort(masks);
  return masks;
}

/// Lists with little room to spare. Returns how many halves there are.
std::size_t expect_plain_halves(int size, const Pairing& pairing, const HalfChoice& choice) {
  const Masks expected_tied = plain_halves(size, pairing, choice, choice.tied_rows);
  const Masks expected_lesser = plain_halves(size, pairing, choice, choice.lesser_rows);
  EXPECT_TRUE(std::ranges::all_of(expected_lesser,
                                  [&](Mask half) { return (half & ~choice.reach()) == 0; }));
  const std::size_t count = expected_tied.size() + expected_lesser.size();
  for (const Isa isa : isa_variants()) {
    HalfLister lister((size + 1) / 2, count + Quarters::longest_list, isa);
    const auto [halves, overflowed] = lister.list(choice, {});
    EXPECT_FALSE(overflowed);
    EXPECT_TRUE(sorted(halves.tied()) == expected_tied &&
                sorted(halves.lesser()) == expected_lesser)
        << isa.name << " " << size;
  }
  return count;
}

/// One set of rows, if there are any.
std::span<const Lines> sample(std::span<const Lines> sets, Random& random) {
  return sets.empty() ? sets : sets.subspan(random.below(static_cast<Lines>(sets.size())), 1);
}

TEST(Halves, SamplesOfEverySizeMatchAPlainSearch) {
  Random random(5);
  for (int size = 4; size <= max_size; ++size) {
    const Plan plan(size);
    std::size_t halves = 0;
    // On an odd board, the earlier tasks have a crossed middle and the later ones a centre queen.
    for (const std::uint64_t task : {plan.size() / 3, plan.size() * 5 / 6}) {
      const Pairing pairing = plan.pairings(task).back();
      for (HalfChoice choice : {pairing.top, pairing.bottom}) {
        if (size > 16) choice.tied_rows = sample(choice.tied_rows, random);
        if (size > 16) choice.lesser_rows = sample(choice.lesser_rows, random);
        if (size > 22 && !testing::fast_build) choice.tied_rows = {};
        halves += expect_plain_halves(size, pairing, choice);
      }
    }
    EXPECT_TRUE(halves > 0 || size < 8) << size;
  }
}

TEST(Halves, FollowAnyPattern) {
  Random random(6);
  std::size_t halves = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const int size = 10 + trial % 6;
    const Plan plan(size);
    const Pairing pairing = plan.pairings(random.below(static_cast<Lines>(plan.size()))).back();
    HalfChoice choice = trial % 12 < 6 ? pairing.top : pairing.bottom;
    const auto few_bits = [&] {
      return choice.layout->crossing & random.next() & random.next() & random.next();
    };
    choice.pattern.taken = few_bits();
    choice.pattern.vacant = few_bits() & ~choice.pattern.taken;
    halves += expect_plain_halves(size, pairing, choice);
  }
  EXPECT_GT(halves, 200U);
}

// Whole tasks of these sizes take seconds, so each side keeps one set of rows.
TEST(Counter, AgreesWithADoubleLoopOnTheLargestBoards) {
  for (const int size : {max_size - 1, max_size}) {
    const Plan plan(size, cuts(size, 0));
    Pairing pairing = plan.pairings(plan.size() * 9 / 16).back();
    std::array<Masks, 2> halves;
    for (const int side : {0, 1}) {
      HalfChoice& choice = side == 0 ? pairing.top : pairing.bottom;
      choice.tied_rows = {};
      choice.lesser_rows = choice.lesser_rows.subspan(choice.lesser_rows.size() * 2 / 3, 1);
      halves[side] = plain_halves(size, pairing, choice, choice.lesser_rows);
    }
    std::uint64_t pairs = 0;
    for (const Mask top : halves[0]) {
      pairs += std::ranges::count_if(halves[1], [&](Mask bottom) { return (top & bottom) == 0; });
    }
    EXPECT_GT(pairs, 0U) << size;
    EXPECT_EQ(Counter(size, 1 << 13, best_isa()).solutions(pairing, {}), pairs * pairing.weight)
        << size;
  }
}

TEST(Halves, QuartersTooLargeToHoldMatchAPlainSearch) {
  for (const int size : {18, 19, 20}) {
    const Plan plan(size);
    for (const std::uint64_t task : {std::uint64_t{0}, std::uint64_t{1}, plan.size() - 1}) {
      const Pairing pairing = plan.pairings(task).back();
      EXPECT_GT(expect_plain_halves(size, pairing, pairing.top) +
                    expect_plain_halves(size, pairing, pairing.bottom),
                0U);
    }
  }
}

TEST(Quarters, MatchAPlainSearchAlsoAfterTheirRoomRunsOut) {
  constexpr Lines columns = 0b10'1100'1010'0101;
  const Layout layout(max_size, Middle::settled);
  const Arms row_sets(max_size / 2, Arms::Ranking::plain);
  for (const Isa isa : isa_variants()) {
    Quarters quarters(max_size / 2, isa);
    quarters.choose({&layout.top.left, columns});
    std::size_t listed_in_all = 0;
    for (std::size_t index = 0; listed_in_all < 300'000; ++index) {
      const Lines rows = row_sets.all(7)[index * 7 % row_sets.all(7).size()];
      std::size_t listed = 0;
      quarters.for_each_list(rows, [&](std::span<const Mask> list) {
        listed += list.size();
        return true;
      });
      listed_in_all += listed;
      if (index % 32 != 0) continue;

      std::vector<Queens> candidates;
      for_each_line(rows, [&](int row) {
        Queens& cells = candidates.emplace_back();
        for_each_line(columns, [&](int column) { cells.push_back({row, column}); });
      });
      Queens queens;
      std::size_t expected = 0;
      testing::plain_search(queens, candidates, [&](const Queens&) { ++expected; });
      EXPECT_EQ(listed, expected) << isa.name;
    }
  }
}

// With k queens in the top left quadrant there are C(size / 2, k) choices for each of four arms.
TEST(Plan, WeightsCoverEveryChoiceOfArmsOnce) {
  for (int size = 2; size <= 22; size += 2) {
    std::uint64_t expected = 0;
    for (std::uint64_t k = 0, ways = 1; ways > 0; ways = ways * (size / 2 - k) / (k + 1), ++k) {
      expected += ways * ways * ways * ways;
    }
    const Plan plan(size);
    std::uint64_t covered = 0;
    for (std::uint64_t task = 0; task < plan.size(); ++task) {
      for (const auto& [top, bottom, weight] : plan.pairings(task)) {
        const std::uint64_t lesser = top.lesser_rows.size() * bottom.lesser_rows.size();
        const std::uint64_t all = (top.lesser_rows.size() + top.tied_rows.size()) *
                                  (bottom.lesser_rows.size() + bottom.tied_rows.size());
        covered += weight * lesser + weight / 2 * (all - lesser);
      }
    }
    EXPECT_EQ(covered, expected) << size;
  }
}

}  // namespace
}  // namespace boardbench::queens::join

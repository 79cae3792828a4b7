#include "workloads/queens/kernels/parity/recount.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <span>
#include <vector>

namespace boardbench::queens::parity {
namespace {

/// Sets of the columns of one parity, and the ways to reach them by adding one column at a time.
struct WantedSets {
  std::vector<Lines> next;           ///< For each set, the columns that lead on to a wanted one.
  std::vector<std::size_t> indices;  ///< For each wanted set, its place in the list.
  std::size_t count;

  WantedSets(int length, const std::vector<Lines>& sets)
      : next(line(length)), indices(line(length)), count(sets.size()) {
    std::vector<bool> leads_on(next.size());
    for (std::size_t index = 0; index < sets.size(); ++index) {
      leads_on[sets[index]] = true;
      indices[sets[index]] = index;
    }
    for (Lines set = line(length) - 1; set > 0; --set) {
      if (!leads_on[set]) continue;
      for_each_line(set, [&](int column) {
        leads_on[set ^ line(column)] = true;
        next[set ^ line(column)] |= line(column);
      });
    }
  }
};

/// Counts the placements of one colour on given rows, by their odd and their even columns. It lists
/// the placements on even columns. Then it backtracks over the odd columns, and each queen that it
/// places there strikes out the listed placements that she attacks.
class ColourSearch {
 public:
  ColourSearch(int size, const std::vector<Lines>& even_sets, const std::vector<Lines>& odd_sets,
               const std::stop_token& stop)
      : size_(size), even_((size + 1) / 2, even_sets), odd_(size / 2, odd_sets), stop_(stop) {}

  /// Takes rows of the board: those whose queens stand on even columns, and on odd ones.
  void count(Lines rows_for_even, Lines rows_for_odd) {
    counts_.assign(odd_.count * even_.count, 0);
    listed_sets_.clear();
    for (auto& words : on_diagonal_) words.clear();
    list_even(rows_for_even, 0, 0);

    std::vector<Group>& all = left_[std::popcount(rows_for_odd)];
    all.clear();
    for (std::size_t first = 0; first < listed_sets_.size(); first += group_size) {
      const std::size_t members = std::min(group_size, listed_sets_.size() - first);
      all.push_back({first / group_size, ~std::uint64_t{0} >> (group_size - members)});
    }
    place_odd(rows_for_odd, 0, 0, all);
  }

  /// A row for each odd set, with a cell for each even set.
  [[nodiscard]] std::span<const std::uint64_t> counts() const { return counts_; }

 private:
  static constexpr std::size_t group_size = 64;

  /// Those of 64 neighbouring listed placements that are not struck out.
  struct Group {
    std::size_t number = 0;
    std::uint64_t members = 0;
  };

  /// The two diagonals of a square, among the 64 that are numbered for its colour.
  [[nodiscard]] std::array<int, 2> diagonals(int row, int column) const {
    return {(row + column) / 2, 32 + (size_ - row + column) / 2};
  }

  /// Calls `visit` with each of these columns of one parity where a queen is safe in this row.
  void for_each_safe(int row, int parity, Lines columns, std::uint64_t taken, auto visit) const {
    const auto [rising, falling] = diagonals(row, parity);
    for (columns &= ~static_cast<Lines>(taken >> rising | taken >> falling); columns != 0;
         columns &= columns - 1) {
      const int column = lowest(columns);
      visit(column, taken | (std::uint64_t{1} << rising | std::uint64_t{1} << falling) << column);
    }
  }

  void list_even(Lines rows, Lines used, std::uint64_t taken) {
    if (rows != 0) {
      for_each_safe(lowest(rows), 0, even_.next[used], taken, [&](int column, std::uint64_t more) {
        list_even(rows & (rows - 1), used | line(column), more);
      });
      return;
    }
    const std::size_t member = listed_sets_.size() % group_size;
    if (member == 0) {
      for (auto& words : on_diagonal_) words.push_back(0);
    }
    for (; taken != 0; taken &= taken - 1) {
      on_diagonal_[std::countr_zero(taken)].back() |= std::uint64_t{1} << member;
    }
    listed_sets_.push_back(static_cast<std::uint16_t>(even_.indices[used]));
  }

  void place_odd(Lines rows, Lines used, std::uint64_t taken, std::span<const Group> groups) {
    if (groups.empty() || stop_.stop_requested()) return;
    if (rows == 0) return add_counts(odd_.indices[used], groups);
    const int row = lowest(rows);
    std::vector<Group>& left = left_[std::popcount(rows) - 1];
    if (left.size() < groups.size()) left.resize(groups.size());
    for_each_safe(row, 1, odd_.next[used], taken, [&](int column, std::uint64_t more) {
      const auto [rising, falling] = diagonals(row, 2 * column + 1);
      const std::size_t size = strike_out(groups, on_diagonal_[rising].data(),
                                          on_diagonal_[falling].data(), left.data());
      place_odd(rows ^ line(row), used | line(column), more, {left.data(), size});
    });
  }

  /// Writes the groups that have members on neither diagonal to `left`, and returns their number.
  static std::size_t strike_out(std::span<const Group> groups, const std::uint64_t* rising,
                                const std::uint64_t* falling, Group* left) {
    std::size_t size = 0;
    for (const auto [number, members] : groups) {
      const std::uint64_t safe = members & ~(rising[number] | falling[number]);
      left[size] = {number, safe};
      size += safe != 0 ? 1 : 0;
    }
    return size;
  }

  void add_counts(std::size_t odd, std::span<const Group> groups) {
    std::uint64_t* const counts = &counts_[odd * even_.count];
    for (auto [number, members] : groups) {
      for (; members != 0; members &= members - 1) {
        ++counts[listed_sets_[number * group_size + std::countr_zero(members)]];
      }
    }
  }

  int size_;
  WantedSets even_;
  WantedSets odd_;
  std::vector<std::uint16_t> listed_sets_;  ///< The index of each listed placement's set.
  std::array<std::vector<std::uint64_t>, 64> on_diagonal_;  ///< A bit for each listed placement.
  std::array<std::vector<Group>, max_size / 2 + 1> left_;   ///< By the number of rows to fill.
  std::vector<std::uint64_t> counts_;
  const std::stop_token& stop_;
};

Lines on_board(Lines set, int parity) {
  Lines lines = 0;
  for_each_line(set, [&](int index) { lines |= line(2 * index + parity); });
  return lines;
}

/// Sets of black columns: the task's own, or their mirror images.
struct Columns {
  std::vector<Lines> black;
  std::vector<Lines> white;
  std::vector<int> necklaces;  ///< Of the task's own sets.

  Columns(const Necklaces& all, const std::vector<int>& numbers, bool mirrored) {
    for (const int number : numbers) {
      for (const Lines set : all[number].sets) {
        black.push_back(mirrored ? all.reversed(set) : set);
        white.push_back(all.complement(black.back()));
        necklaces.push_back(number);
      }
    }
  }
};

/// The weighted solutions whose black queens have exactly these `rows`, and the task's columns or
/// their mirror images.
std::uint64_t recount_image(const Plan& plan, const Task& task, Axis rows, bool mirrored,
                            const std::stop_token& stop) {
  const Columns even(plan.even(), task.even_columns, mirrored);
  const Columns odd(plan.odd(), task.odd_columns, mirrored);
  std::vector<std::uint8_t> weights;
  for (const int odd_necklace : odd.necklaces) {
    for (const int even_necklace : even.necklaces) {
      const int weight = plan.weight(task.rows, {even_necklace, odd_necklace});
      weights.push_back(static_cast<std::uint8_t>(weight));
    }
  }

  ColourSearch black(plan.board_size(), even.black, odd.black, stop);
  ColourSearch white(plan.board_size(), even.white, odd.white, stop);
  std::uint64_t sum = 0;
  for (const Lines even_rows : plan.even()[rows.even].sets) {
    for (const Lines odd_rows : plan.odd()[rows.odd].sets) {
      if (stop.stop_requested()) return sum;
      black.count(on_board(even_rows, 0), on_board(odd_rows, 1));
      white.count(on_board(plan.odd().complement(odd_rows), 1),
                  on_board(plan.even().complement(even_rows), 0));
      for (std::size_t cell = 0; cell < weights.size(); ++cell) {
        sum += weights[cell] * black.counts()[cell] * white.counts()[cell];
      }
    }
  }
  return sum;
}

}  // namespace

std::uint64_t recount(const Plan& plan, const Task& task, const std::stop_token& stop) {
  if (task.even_columns.empty()) return 0;
  const std::set<Axis> images{task.rows, plan.mirrored(task.rows)};
  // A mirror keeps the colours of an odd board, so all the images have as many solutions.
  if (!plan.is_even()) return images.size() * recount_image(plan, task, task.rows, false, stop);
  std::uint64_t sum = 0;
  for (const Axis rows : images) {
    for (const bool mirrored : {false, true}) {
      sum += recount_image(plan, task, rows, mirrored, stop);
    }
  }
  return sum / 2;  // A weight already counts the columns and their image.
}

}  // namespace boardbench::queens::parity

// Plain scalar code on board coordinates. Each half is filled row by row, from the edge of the
// board inwards, and is reduced to its diagonals as they pass the bottom half's first row.
#include "workloads/queens/kernels/join/recount.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

namespace boardbench::queens::join {
namespace {

/// Bit c is the diagonal that passes column c of a row on its way down to the left, and bit 32 + c
/// the one on its way down to the right.
using Diagonals = std::uint64_t;

constexpr Diagonals diagonals(Lines leftward, Lines rightward) {
  return leftward | Diagonals{rightward} << 32;
}

/// A pattern numbers diagonals by the gap between columns through which they enter the bottom half.
Diagonals from_gaps(Mask gaps) {
  Diagonals set = 0;
  for (int gap = 0; gap < max_size; ++gap, gaps >>= 2) {
    set |= diagonals((gaps & 1) != 0 ? line(gap) : 0, (gaps & 2) != 0 ? line(gap + 1) : 0);
  }
  return set;
}

/// The 2 * size diagonals, from the centre outwards.
Diagonals central_diagonal(int size, int number) {
  const int step = number / 2;
  const Lines column = line(step % 2 == 0 ? size / 2 + step / 2 : size / 2 - 1 - step / 2);
  return number % 2 == 0 ? diagonals(column, 0) : diagonals(0, column);
}

/// Counts the pairs that share no diagonal, and reorders the lists.
class PairSearch {
 public:
  using List = std::span<Diagonals>;

  PairSearch(int size, const std::stop_token& stop) : size_(size), stop_(stop) {}

  /// Sorts out the diagonals from the centre outwards, of which `settled` hold no clash any more.
  std::uint64_t count(List first, List second, int depth = 0, Diagonals settled = 0) const {
    if (first.empty() || second.empty() || stop_.stop_requested()) return 0;
    if (first.size() > second.size()) std::swap(first, second);
    if (first.size() <= block || depth == 2 * size_) return compare(first, second, settled);

    const Diagonals cut = central_diagonal(size_, depth);
    const std::size_t first_vacant = vacant_first(first, cut);
    const std::size_t second_vacant = vacant_first(second, cut);
    const std::uint64_t pairs =
        count(first.first(first_vacant), second.subspan(second_vacant), depth + 1, settled | cut);
    return pairs + count(first, second.first(second_vacant), depth + 1, settled | cut);
  }

 private:
  static constexpr std::size_t block = 512;

  /// Like std::partition, but with no branch to mispredict.
  static std::size_t vacant_first(List list, Diagonals cut) {
    std::size_t vacant = 0;
    for (Diagonals& half : list) {
      const bool is_vacant = (half & cut) == 0;
      std::swap(half, list[vacant]);
      vacant += is_vacant ? 1 : 0;
    }
    return vacant;
  }

  static void for_each_diagonal(Diagonals set, auto visit) {
    for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
  }

  static std::uint64_t compare(List first, List second, Diagonals settled) {
    std::uint64_t pairs = 0;
    for (std::size_t begin = 0; begin < first.size(); begin += block) {
      const List some = first.subspan(begin, std::min(block, first.size() - begin));
      const auto everyone = ~std::bitset<block>() >> (block - some.size());
      std::array<std::bitset<block>, 64> takers{};
      for (std::size_t at = 0; at < some.size(); ++at) {
        for_each_diagonal(some[at] & ~settled, [&](int diagonal) { takers[diagonal][at] = true; });
      }
      for (const Diagonals half : second) {
        std::bitset<block> clashing;
        for_each_diagonal(half & ~settled, [&](int diagonal) { clashing |= takers[diagonal]; });
        if (clashing != everyone) pairs += some.size() - clashing.count();
      }
    }
    return pairs;
  }

  int size_;
  const std::stop_token& stop_;
};

Lines rank(Lines arm, int half) { return std::min(arm, arm ^ lines_below(half)); }

/// Which halves of a board are wanted.
struct Wanted {
  int size;
  bool crossed;  ///< The middle row and column have a queen each.
  Lines left_arm;
  Lines right_arm;
  bool top;
  Diagonals taken;
  Diagonals vacant;
};

/// Halves whose arm ranks below the left arm, and halves whose arm ties with it.
using Found = std::array<std::vector<Diagonals>, 2>;

class HalfSearch {
 public:
  HalfSearch(const Wanted& wanted, std::size_t capacity, const std::stop_token& stop)
      : wanted_(wanted), size_(wanted.size), half_(size_ / 2), room_(capacity), stop_(stop) {}

  /// Nothing if there are too many.
  std::optional<Found> run() {
    fill(0, columns(), 0, 0);
    return room_ == 0 ? std::nullopt : std::optional(std::move(found_));
  }

 private:
  [[nodiscard]] bool has_centre_queen() const { return size_ % 2 == 1 && !wanted_.crossed; }

  [[nodiscard]] Lines columns() const {
    Lines columns = wanted_.crossed && wanted_.top ? line(half_) : 0;
    for (int step = 0; step < half_; ++step) {
      if (((wanted_.left_arm & line(step)) != 0) == wanted_.top) columns |= line(half_ - 1 - step);
      if (((wanted_.right_arm & line(step)) != 0) == wanted_.top)
        columns |= line(size_ - half_ + step);
    }
    return columns;
  }

  /// The cells of a row, counted from the board's edge, that lie on a vacant diagonal or on one
  /// of the centre queen's.
  [[nodiscard]] Lines closed_cells(int row) const {
    const auto leftward = static_cast<Lines>(wanted_.vacant);
    const auto rightward = static_cast<Lines>(wanted_.vacant >> 32);
    const Lines closed = has_centre_queen() ? line(row) | line(size_ - 1 - row) : 0;
    const int above = size_ - half_ - row;
    const int below = half_ - 1 - row;
    return closed | (wanted_.top ? leftward << above | rightward >> above
                                 : leftward >> below | rightward << below);
  }

  /// The queens so far attack `row` along diagonals that lead on to the left, and to the right.
  void fill(int row, Lines open_columns, Lines left, Lines right) {
    for_each_line(open_columns & ~(left | right | closed_cells(row)), [&](int column) {
      if (room_ == 0 || stop_.stop_requested()) return;
      const Lines queen = line(column);
      queens_[row] = column;
      if (open_columns == queen) return keep(reduce(left | queen, right | queen));
      fill(row + 1, open_columns ^ queen, (left | queen) >> 1, (right | queen) << 1);
    });
  }

  /// Carries a half's diagonals from its innermost row to the bottom half's first.
  [[nodiscard]] Diagonals reduce(Lines left, Lines right) const {
    const Lines board = lines_below(size_);
    if (!wanted_.top) return diagonals(right & board, left);
    const int rows = has_centre_queen() ? 2 : 1;
    return diagonals(left >> rows, right << rows & board);
  }

  void keep(Diagonals half) {
    if ((half & wanted_.taken) != wanted_.taken) return;
    const Lines bound = rank(wanted_.left_arm, half_);
    if (wanted_.crossed ? wanted_.top && !has_ordered_middle() : rank(arm(), half_) > bound) return;
    found_[!wanted_.crossed && rank(arm(), half_) == bound ? 1 : 0].push_back(half);
    --room_;
  }

  [[nodiscard]] Lines arm() const {
    Lines arm = 0;
    for (int row = 0; row < half_; ++row) arm = arm << 1 | (queens_[row] < half_ ? 1 : 0);
    return arm;
  }

  /// Whether the middle column's queen is nearer to the centre than the middle row's.
  [[nodiscard]] bool has_ordered_middle() const {
    const auto row = std::ranges::find(queens_, half_) - queens_.begin();
    return half_ - row < std::abs(queens_[half_] - half_);
  }

  Wanted wanted_;
  int size_;
  int half_;
  std::size_t room_;
  const std::stop_token& stop_;
  std::array<int, max_size> queens_{};  ///< Their columns, from the outermost row inwards.
  Found found_;
};

/// For how many solutions a counted one stands.
std::uint64_t images(const Wanted& wanted, bool has_tied_half) {
  if (wanted.crossed) return wanted.left_arm == wanted.right_arm ? 4 : 8;
  const int half = wanted.size / 2;
  const bool right_ties = rank(wanted.left_arm, half) == rank(wanted.right_arm, half);
  return 8 / (right_ties ? 2 : 1) / (has_tied_half ? 2 : 1);
}

std::uint64_t count_found(const Wanted& wanted, Found& first, Found& second,
                          const std::stop_token& stop) {
  const PairSearch search(wanted.size, stop);
  std::uint64_t solutions = 0;
  for (const int first_ties : {0, 1}) {
    for (const int second_ties : {0, 1}) {
      solutions += search.count(first[first_ties], second[second_ties]) *
                   images(wanted, first_ties + second_ties > 0);
    }
  }
  return solutions;
}

/// A side with too many halves is parted by the most central diagonal that is still open to it.
std::uint64_t count(Wanted first, Wanted second, std::size_t capacity,
                    const std::stop_token& stop) {
  if (auto firsts = HalfSearch(first, capacity, stop).run()) {
    if (auto seconds = HalfSearch(second, capacity, stop).run()) {
      return count_found(first, *firsts, *seconds, stop);
    }
    std::swap(first, second);
  }
  for (int number = 0; number < 2 * first.size; ++number) {
    const Diagonals cut = central_diagonal(first.size, number);
    if (((first.taken | first.vacant) & cut) != 0) continue;
    Wanted with = first;
    Wanted without = second;
    with.taken |= cut;
    without.vacant |= cut;
    first.vacant |= cut;
    return count(without, with, capacity, stop) + count(second, first, capacity, stop);
  }
  return count(first, second, 2 * capacity, stop);  // These halves are all alike.
}

}  // namespace

std::uint64_t recount(int size, const HalfChoice& top, std::size_t capacity,
                      const std::stop_token& stop) {
  const int half = size / 2;
  const bool crossed = (top.left_columns & line(half)) != 0;
  if (size == 1) return crossed ? 0 : 1;  // The queen on the centre, with no halves beside her.
  const Wanted tops{.size = size,
                    .crossed = crossed,
                    .left_arm = top.left_columns & lines_below(half),
                    .right_arm = top.right_columns,
                    .top = true,
                    .taken = from_gaps(top.pattern.taken),
                    .vacant = from_gaps(top.pattern.vacant)};
  Wanted bottoms = tops;
  bottoms.top = false;
  bottoms.vacant = std::exchange(bottoms.taken, 0);
  return count(tops, bottoms, capacity, stop);
}

}  // namespace boardbench::queens::join

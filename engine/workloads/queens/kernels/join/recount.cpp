// Plain scalar code on board coordinates. Each half is filled row by row, from the edge of the
// board inwards, and is reduced to its diagonals as they pass the bottom half's first row.
#include "workloads/queens/kernels/join/recount.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdlib>
#include <functional>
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

    const int step = depth / 2;
    const Lines column = line(step % 2 == 0 ? size_ / 2 + step / 2 : size_ / 2 - 1 - step / 2);
    const Diagonals cut = depth % 2 == 0 ? diagonals(column, 0) : diagonals(0, column);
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

/// Halves whose arm ranks below the left arm, and halves whose arm ties with it.
using Batch = std::array<std::vector<Diagonals>, 2>;

class Recount {
 public:
  Recount(int size, const HalfChoice& top, std::size_t batch, const std::stop_token& stop)
      : size_(size),
        half_(size / 2),
        crossed_((top.left_columns & line(half_)) != 0),
        left_(top.left_columns & lines_below(half_)),
        right_(top.right_columns),
        taken_(from_gaps(top.pattern.taken)),
        vacant_(from_gaps(top.pattern.vacant)),
        batch_(batch),
        stop_(stop) {}

  [[nodiscard]] std::uint64_t solutions() const {
    const PairSearch search(size_, stop_);
    std::uint64_t sum = 0;
    list(true, [&](Batch& tops) {
      list(false, [&](Batch& bottoms) {
        for (const int top_ties : {0, 1}) {
          for (const int bottom_ties : {0, 1}) {
            sum += search.count(tops[top_ties], bottoms[bottom_ties]) *
                   images(top_ties + bottom_ties > 0);
          }
        }
      });
    });
    return sum;
  }

 private:
  /// The column of each queen, from the half's outermost row inwards.
  using Queens = std::array<int, max_size>;

  struct Search {
    bool top;
    std::function<void(Diagonals)> found;
    Queens queens{};
  };

  [[nodiscard]] Lines rank(Lines arm) const { return std::min(arm, arm ^ lines_below(half_)); }

  /// For how many solutions a counted one stands.
  [[nodiscard]] std::uint64_t images(bool has_tied_half) const {
    if (crossed_) return left_ == right_ ? 4 : 8;
    return 8 / (rank(left_) == rank(right_) ? 2 : 1) / (has_tied_half ? 2 : 1);
  }

  [[nodiscard]] Lines columns(bool top) const {
    Lines columns = crossed_ && top ? line(half_) : 0;
    for (int step = 0; step < half_; ++step) {
      if (((left_ & line(step)) != 0) == top) columns |= line(half_ - 1 - step);
      if (((right_ & line(step)) != 0) == top) columns |= line(size_ - half_ + step);
    }
    return columns;
  }

  [[nodiscard]] Lines arm(const Queens& queens) const {
    Lines arm = 0;
    for (int row = 0; row < half_; ++row) arm = arm << 1 | (queens[row] < half_ ? 1 : 0);
    return arm;
  }

  /// Whether the middle column's queen is nearer to the centre than the middle row's.
  [[nodiscard]] bool has_ordered_middle(const Queens& queens) const {
    const auto row = std::ranges::find(queens, half_) - queens.begin();
    return half_ - row < std::abs(queens[half_] - half_);
  }

  void list(bool top, const std::function<void(Batch&)>& visit) const {
    Batch batch;
    Search search{.top = top, .found = {}};
    search.found = [&](Diagonals half) {
      if (crossed_ ? top && !has_ordered_middle(search.queens)
                   : rank(arm(search.queens)) > rank(left_))
        return;
      if (top ? (half & (taken_ | vacant_)) != taken_ : (half & taken_) != 0) return;
      batch[!crossed_ && rank(arm(search.queens)) == rank(left_) ? 1 : 0].push_back(half);
      if (batch[0].size() + batch[1].size() < batch_) return;
      visit(batch);
      batch = {};
    };
    fill(search, 0, columns(top), 0, 0);
    visit(batch);
  }

  /// The queens so far attack `row` along diagonals that lead on to the left, and to the right.
  void fill(Search& search, int row, Lines open_columns, Lines left, Lines right) const {
    if (stop_.stop_requested()) return;
    const Lines from_centre = has_centre_queen() ? line(row) | line(size_ - 1 - row) : 0;
    for_each_line(open_columns & ~(left | right | from_centre), [&](int column) {
      const Lines queen = line(column);
      search.queens[row] = column;
      if (open_columns == queen)
        return search.found(reduce(search.top, left | queen, right | queen));
      fill(search, row + 1, open_columns ^ queen, (left | queen) >> 1, (right | queen) << 1);
    });
  }

  /// Carries a half's diagonals from its innermost row to the bottom half's first.
  [[nodiscard]] Diagonals reduce(bool top, Lines left, Lines right) const {
    const Lines board = lines_below(size_);
    if (!top) return diagonals(right & board, left);
    const int rows = has_centre_queen() ? 2 : 1;
    return diagonals(left >> rows, right << rows & board);
  }

  [[nodiscard]] bool has_centre_queen() const { return size_ % 2 == 1 && !crossed_; }

  int size_;
  int half_;
  bool crossed_;
  Lines left_;
  Lines right_;
  Diagonals taken_;
  Diagonals vacant_;
  std::size_t batch_;
  const std::stop_token& stop_;
};

}  // namespace

std::uint64_t recount(int size, const HalfChoice& top, std::size_t batch,
                      const std::stop_token& stop) {
  if (size == 1) return (top.left_columns & 1) == 0 ? 1 : 0;  // No halves: only the centre is free.
  return Recount(size, top, batch, stop).solutions();
}

}  // namespace boardbench::queens::join

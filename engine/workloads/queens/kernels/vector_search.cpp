// Breadth-wise backtracking. A stack for each lane would need gathers and would leave lanes idle.
// Here each depth has one pool of boards, and all lanes work on the same row:
//
//   pool at depth d  -- each board tries its lowest untried cell -->  live children to depth d + 1
//          ^----------- boards with cells still untried
//
// The search descends whenever the next pool holds a batch, which keeps every pool small.
#include "workloads/queens/kernels/vector_search.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/dispatch.hpp"
#include "workloads/queens/kernels/fill_order.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/vector_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::HWY_NAMESPACE {
namespace {

using Tag = hn::ScalableTag<Lines>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr std::size_t batch = 256;

/// One board in each lane, with the queens that the search has added.
struct Boards {
  Vector columns;
  Vector rising;
  Vector falling;
  Vector untried;  ///< The free cells of the row to be filled, less those already tried.

  [[nodiscard]] HWY_INLINE Vector free_cells(const RowView& row) const {
    const Vector attacked = hn::Or3(columns, hn::ShiftRightSame(rising, row.rising_shift),
                                    hn::ShiftRightSame(falling, row.falling_shift));
    return hn::AndNot(attacked, hn::Set(tag, row.cells));
  }

  /// Takes the lowest untried cell, and returns the boards that have a queen on it.
  HWY_INLINE Boards try_next_cell(const Move& move) {
    const Vector queen = hn::And(untried, hn::Sub(hn::Zero(tag), untried));
    untried = hn::Xor(untried, queen);
    const Vector new_rising = hn::Or(rising, hn::ShiftLeftSame(queen, move.row.rising_shift));
    const Vector new_falling = hn::Or(falling, hn::ShiftLeftSame(queen, move.row.falling_shift));
    Boards children{hn::Or(columns, queen), hn::ShiftRightSame(new_rising, move.slide),
                    hn::ShiftLeftSame(new_falling, move.slide), queen};
    children.untried = children.free_cells(move.ahead[0]);
    return children;
  }
};

/// The boards at one depth, as a structure of arrays.
struct Pool {
  static constexpr std::size_t capacity = 2 * batch + 3 * lanes;
  using Field = std::array<Lines, capacity>;

  alignas(HWY_MAX_BYTES) Field columns;
  Field rising;
  Field falling;
  Field untried;
  std::size_t size;

  [[nodiscard]] HWY_INLINE Boards load(std::size_t at) const {
    return {hn::Load(tag, &columns[at]), hn::Load(tag, &rising[at]), hn::Load(tag, &falling[at]),
            hn::Load(tag, &untried[at])};
  }

  /// Writes the chosen boards from `at` on, and returns how many they are.
  HWY_INLINE std::size_t store(const Boards& boards, hn::Mask<Tag> chosen, std::size_t at) {
    const Pack<Tag> pack(chosen);
    pack.store(boards.columns, &columns[at]);
    pack.store(boards.rising, &rising[at]);
    pack.store(boards.falling, &falling[at]);
    pack.store(boards.untried, &untried[at]);
    return pack.count();
  }
};

/// Lets each board of the pool's last batch try one cell, and returns how many did. A child is
/// dropped as soon as one of the rows ahead has no free cell.
std::size_t expand(Pool& pool, Pool& next, const Move move) {
  const Vector zero = hn::Zero(tag);
  const std::size_t end = pool.size;
  const std::size_t begin = (end - std::min(end, batch)) / lanes * lanes;
  hn::StoreU(zero, tag, &pool.untried[end]);
  std::size_t parents_end = begin;
  std::size_t children_end = next.size;
  for (std::size_t at = begin; at < end; at += lanes) {
    Boards parents = pool.load(at);
    Vector least = parents.untried;
    const Boards children = parents.try_next_cell(move);
    least = hn::Min(least, children.untried);
    for (int row = 1; row < rows_looked_ahead; ++row) {
      least = hn::Min(least, children.free_cells(move.ahead[row]));
    }
    children_end += next.store(children, hn::Ne(least, zero), children_end);
    parents_end += pool.store(parents, hn::Ne(parents.untried, zero), parents_end);
  }
  pool.size = parents_end;
  next.size = children_end;
  return end - begin;
}

/// Empties a pool of boards that lack two queens, and adds their completions to `found`. Those are
/// kept in 64 bits and never in a lane, so they cannot wrap.
void count_last_two_rows(Pool& pool, const Move move, Subtree& found) {
  const Vector zero = hn::Zero(tag);
  hn::StoreU(zero, tag, &pool.untried[pool.size]);
  std::uint64_t completions = 0;
  std::uint64_t second_tries = 0;
  for (std::size_t at = 0; at < pool.size; at += lanes) {
    Boards boards = pool.load(at);
    for (int cell = 0; cell < 2; ++cell) {
      const Vector tried = boards.untried;
      const Vector last_cell = boards.try_next_cell(move).untried;
      completions += hn::CountTrue(tag, hn::Ne(hn::Min(tried, last_cell), zero));
      if (cell == 1) second_tries += hn::CountTrue(tag, hn::Ne(tried, zero));
    }
  }
  found.solutions += completions;
  found.nodes += pool.size + second_tries + completions;
  pool.size = 0;
}

class Search {
 public:
  Search(const std::vector<Move>& moves, const std::stop_token& stop)
      : moves_(moves), stop_(stop), pools_(std::make_unique_for_overwrite<Pool[]>(moves.size())) {
    for (std::size_t depth = 0; depth < moves.size(); ++depth) pools_[depth].size = 0;
    Pool& root = pools_[0];
    root.columns[0] = root.rising[0] = root.falling[0] = 0;
    root.untried[0] = moves[0].row.cells;
    root.size = root.untried[0] != 0 ? 1 : 0;
  }

  Subtree count() {
    for (std::size_t depth = 0; depth < moves_.size(); ++depth) drain(depth, 1);
    return found_;
  }

 private:
  /// Works on the pool at `depth` until it holds fewer boards than `enough`.
  void drain(std::size_t depth, std::size_t enough) {
    Pool& pool = pools_[depth];
    while (pool.size >= enough && !stop_.stop_requested()) {
      if (depth + 1 == moves_.size()) {
        count_last_two_rows(pool, moves_[depth], found_);
      } else {
        found_.nodes += expand(pool, pools_[depth + 1], moves_[depth]);
        drain(depth + 1, batch);
      }
    }
  }

  const std::vector<Move>& moves_;
  const std::stop_token& stop_;
  std::unique_ptr<Pool[]> pools_;
  Subtree found_;
};

Subtree search(const std::vector<Move>& moves, const std::stop_token& stop) {
  return Search(moves, stop).count();
}

}  // namespace
}  // namespace boardbench::queens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens {

Subtree count_completions(const Board& board, Isa isa, const std::stop_token& stop) {
  if (board.queens_left() == 0) return {.solutions = 1};
  if (board.queens_left() == 1) {
    const std::uint64_t cells = std::popcount(board.free_cells(lowest(board.open_rows())));
    return {cells, cells};
  }
  return BOARDBENCH_FOR_ISA(isa, search)(plan_moves(board), stop);
}

}  // namespace boardbench::queens
#endif

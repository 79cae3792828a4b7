#include "workloads/queens/kernels/parity/limits.hpp"

#include <numeric>

#include "workloads/queens/kernels/parity/counter.hpp"
#include "workloads/queens/kernels/parity/moments.hpp"

namespace boardbench::queens::parity {
namespace {

constexpr std::uint64_t word = sizeof(std::uint64_t);
/// A lane's bits in the planes, its label, and its share of what each block has.
constexpr std::uint64_t bytes_per_lane = word + 3;
/// A vector that grows may hold twice what it needs.
constexpr std::uint64_t growth = 2;

using Room = std::array<std::uint64_t, 3>;

std::uint64_t binomial(int all, int chosen) {
  if (chosen > all) return 0;
  return chosen == 0 ? 1 : binomial(all - 1, chosen - 1) * all / chosen;
}

/// The largest tasks of the class whose fuller colour has so many queens.
class LargestTask {
 public:
  LargestTask(int size, int queens) : size_(size), queens_(queens) {
    const Limits limits = Limits::of(size, queens);
    const int even_lines = (size + 1) / 2;
    const int odd_lines = size / 2;
    query_sets_ = std::min<std::uint64_t>(limits.even_columns * even_lines,
                                          binomial(even_lines, query_queens(queens)));
    lane_sets_ = std::min<std::uint64_t>(limits.odd_columns * odd_lines,
                                         binomial(odd_lines, lane_queens(queens)));
  }

  /// Both colours' lists, which last until a task needs others. The rotations of a set of k rows
  /// have at most k shapes.
  [[nodiscard]] std::uint64_t lists() const {
    std::uint64_t bytes = 0;
    for (const int colour : {queens_, size_ - queens_}) {
      const int fields = Queries::pairs(query_queens(colour)) + 1;
      const std::uint64_t bytes_per_query = 2 * fields + Queries::filler_plane / 8 + 1;
      bytes += std::max(1, query_queens(colour)) * queries(colour) * bytes_per_query +
               std::max(1, lane_queens(colour)) * lanes(colour) * bytes_per_lane;
    }
    return bytes;
  }

  /// The room in a workspace, which lasts from task to task: its three tables, the list that is
  /// being sorted with its keys, order and labels, and the partial placements.
  [[nodiscard]] Room room() const {
    const std::uint64_t cells = 2 * lane_sets_ * (query_sets_ + 2 * Table::step);
    return {3 * cells * sizeof(std::uint32_t),
            growth * 3 * word * std::max(queries(queens_), lanes(queens_)),
            growth * 2 * word * partial_placements()};
  }

 private:
  [[nodiscard]] std::uint64_t queries(int queens) const {
    return query_sets_ * most_placements(size_, query_queens(queens)) + 2 * block_lanes;
  }
  [[nodiscard]] std::uint64_t lanes(int queens) const {
    return lane_sets_ * (most_placements(size_, lane_queens(queens)) + 7) + 2 * block_lanes;
  }

  /// Those that listing remembers, and those on all the subsets of one more set.
  [[nodiscard]] std::uint64_t partial_placements() const {
    const int queens = query_queens(queens_);
    std::uint64_t of_one_set = 0;
    for (int placed = 0; placed <= queens; ++placed) {
      of_one_set += binomial(queens, placed) * most_placements(size_, placed);
    }
    const std::uint64_t being_tried = queens * most_placements(size_, queens - 1);
    return std::min<std::uint64_t>(ListingSpace::most_remembered,
                                   of_one_set * std::max(query_sets_, lane_sets_)) +
           of_one_set + being_tried;
  }

  int size_;
  int queens_;
  std::uint64_t query_sets_;
  std::uint64_t lane_sets_;
};

}  // namespace

std::uint64_t memory_per_thread(int size) {
  constexpr std::uint64_t small_things = 1 << 20;
  std::uint64_t lists = 0;
  Room room{};
  for (int queens = (size + 1) / 2; queens <= size && has_room_for(size, queens); ++queens) {
    const LargestTask task(size, queens);
    lists = std::max(lists, task.lists());
    std::ranges::transform(
        room, task.room(), room.begin(),
        [](std::uint64_t one, std::uint64_t other) { return std::max(one, other); });
  }
  return sizeof(Workspace) + small_things + lists + std::reduce(room.begin(), room.end());
}

}  // namespace boardbench::queens::parity

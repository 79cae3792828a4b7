#include "exec/threads/task_order.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace boardbench::exec {
namespace {

/// A checkpoint holds at most one range for every two blocks, so they must be few.
constexpr int block_bits = 10;
constexpr std::uint64_t longest_list_in_order = 256;

std::uint64_t divide_up(std::uint64_t count, std::uint64_t unit) {
  return (count + unit - 1) / unit;
}

/// In the order of their reversed bits, any first blocks are evenly spaced.
std::uint64_t reversed(std::uint64_t block) {
  std::uint64_t mirror = 0;
  for (int bit = 0; bit < block_bits; ++bit) mirror = mirror << 1 | (block >> bit & 1);
  return mirror;
}

}  // namespace

std::vector<std::uint64_t> numbers_in(Range range) {
  std::vector<std::uint64_t> numbers(range.size());
  std::iota(numbers.begin(), numbers.end(), range.begin);
  return numbers;
}

Ranges spread(const Ranges& ranges, const TaskList& tasks, std::uint64_t grain) {
  if (tasks.size() <= longest_list_in_order) return ranges;
  const std::uint64_t shortest =
      std::max(tasks.least_block(), divide_up(tasks.size(), 1U << block_bits));
  const std::uint64_t length = grain * divide_up(shortest, grain);
  std::vector<std::pair<std::uint64_t, Range>> by_turn;
  for (Range rest : ranges) {
    while (rest.size() > 0) {
      const std::uint64_t block = rest.begin / length;
      const Range piece{rest.begin, std::min(rest.end, (block + 1) * length)};
      by_turn.emplace_back(reversed(block), piece);
      rest.begin = piece.end;
    }
  }
  std::ranges::sort(by_turn, {},
                    [](const auto& turn) { return std::pair(turn.first, turn.second.begin); });
  Ranges pieces;
  pieces.reserve(by_turn.size());
  for (const auto& [turn, piece] : by_turn) pieces.push_back(piece);
  return pieces;
}

std::vector<Ranges> split_equally(Ranges ranges, int shares, std::uint64_t grain) {
  std::ranges::sort(ranges, {}, &Range::begin);
  const TaskSequence tasks(std::move(ranges));
  const std::uint64_t grains = divide_up(tasks.size(), grain);
  const auto start_of = [&](std::uint64_t share) {
    return std::min(divide_up(grains * share, shares) * grain, tasks.size());
  };
  std::vector<Ranges> split(shares);
  for (int share = 0; share < shares; ++share) {
    for (Range rest{start_of(share), start_of(share + 1)}; rest.size() > 0;) {
      rest.begin += split[share].emplace_back(tasks.front(rest)).size();
    }
  }
  return split;
}

TaskSequence::TaskSequence(Ranges ranges) : ranges_(std::move(ranges)) {
  for (const Range range : ranges_) starts_.push_back(starts_.back() + range.size());
}

Range TaskSequence::front(Range positions) const {
  const auto index = std::ranges::upper_bound(starts_, positions.begin) - starts_.begin() - 1;
  const std::uint64_t first = ranges_[index].begin + (positions.begin - starts_[index]);
  return {first, std::min(ranges_[index].end, first + positions.size())};
}

}  // namespace boardbench::exec

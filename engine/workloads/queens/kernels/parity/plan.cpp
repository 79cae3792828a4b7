#include "workloads/queens/kernels/parity/plan.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "workloads/queens/kernels/parity/limits.hpp"
#include "workloads/queens/kernels/parity/moments.hpp"

namespace boardbench::queens::parity {
namespace {

using Profile = std::pair<Axis, Axis>;  ///< Rows, and columns.

Axis swapped(Axis axis) { return {axis.odd, axis.even}; }

/// The number of different images if the first is the greatest of them, and otherwise 0.
template <std::size_t count>
int orbit_size_if_greatest(const std::array<Profile, count>& images) {
  if (std::ranges::max(images) != images.front()) return 0;
  return static_cast<int>(count / std::ranges::count(images, images.front()));
}

}  // namespace

Plan::Plan(int size)
    : board_size_(size), even_((size + 1) / 2), odd_(size / 2), odd_columns_(odd_.size()) {
  for (int number = 0; number < even_.size(); ++number) {
    if (even_[number].family == number) even_columns_.push_back(number);
  }
  std::iota(odd_columns_.begin(), odd_columns_.end(), 0);
  // On an even board a reflection swaps the colours, so black may be the one with more queens.
  const int fewest = is_even() ? (even_.length() + 1) / 2 : 1;
  for (int queens = fewest; queens <= even_.length(); ++queens) add_class(queens);
}

// A class is the solutions with so many black queens on even rows.
void Plan::add_class(int even_queens) {
  const int odd_queens = even_queens - board_size_ % 2;
  const int most = std::max(even_queens + odd_queens, board_size_ - even_queens - odd_queens);
  if (!has_room_for(board_size_, most)) return;

  const Limits limits = Limits::of(board_size_, most);
  const int first_even = even_.first_of_size(even_queens);
  const int first_odd = odd_.first_of_size(odd_queens);
  const int end_odd = odd_.first_of_size(odd_queens + 1);
  // The longest tasks come first, so that threads finish together.
  for (int even = even_.first_of_size(even_queens + 1) - 1; even >= first_even; --even) {
    // No necklace of a profile with a weight is of a higher family than the first.
    const int end = std::max(even, even_[even].mirror) + 1;
    for (int odd = first_odd; odd < end_odd; ++odd) {
      const Axis rows{even, odd};
      if (!leads(rows) || !can_hold_queens(rows)) continue;
      const Batch batch{size_,
                        rows,
                        {even_columns_, first_even, end, limits.even_columns},
                        {odd_columns_, first_odd, is_even() ? end : end_odd, limits.odd_columns}};
      size_ += static_cast<std::uint64_t>(batch.even_columns.count) * batch.odd_columns.count;
      batches_.push_back(batch);
    }
  }
}

// False if symmetry gives every profile with these rows to another task.
bool Plan::leads(Axis rows) const {
  if (mirrored(rows) < rows) return false;
  if (!is_even()) return true;
  const Axis black = families(rows);
  const Axis white = families(complements(rows));
  return black >= std::max({swapped(black), white, swapped(white)});
}

bool Plan::can_hold_queens(Axis rows) const {
  const auto has_room = [&](Lines even, Lines odd) {
    const Moments moments = Moments::of(even, 0) + Moments::of(odd, 1);
    return moments.spread() + greatest_spread(board_size_, moments.count) >=
           least_spread(moments.count);
  };
  for (const Axis axis : {rows, mirrored(rows)}) {
    for (const Lines even : even_[axis.even].sets) {
      for (const Lines odd : odd_[axis.odd].sets) {
        if (has_room(even, odd) && has_room(even_.complement(even), odd_.complement(odd))) {
          return true;
        }
      }
    }
  }
  return false;
}

Plan::Pieces::Pieces(std::span<const int> all, int first, int end, int most)
    : numbers(std::ranges::lower_bound(all, first), std::ranges::lower_bound(all, end)),
      count((static_cast<int>(numbers.size()) + most - 1) / most) {}

std::vector<int> Plan::Pieces::operator[](int piece) const {
  const auto start_of = [&](int index) {
    return numbers.begin() + std::ssize(numbers) * index / count;
  };
  return {start_of(piece), start_of(piece + 1)};
}

Task Plan::task(std::uint64_t number) const {
  const Batch& batch =
      *std::prev(std::ranges::upper_bound(batches_, number, {}, &Batch::first_task));
  const auto index = static_cast<int>(number - batch.first_task);
  Task task{batch.rows, batch.even_columns[index / batch.odd_columns.count],
            batch.odd_columns[index % batch.odd_columns.count]};
  std::erase_if(task.even_columns, [&](int even) {
    return std::ranges::none_of(task.odd_columns, [&](int odd) {
      return weight(task.rows, {even, odd}) > 0;
    });
  });
  std::erase_if(task.odd_columns, [&](int odd) {
    return std::ranges::none_of(task.even_columns, [&](int even) {
      return weight(task.rows, {even, odd}) > 0;
    });
  });
  return task;
}

// Of some columns and their mirror image, the lower stand for both.
int Plan::weight(Axis rows, Axis columns) const {
  if (mirrored(columns) < columns) return 0;
  return (mirrored(columns) == columns ? 1 : 2) * orbit_size(rows, columns);
}

// The symmetries of the board turn the families of one profile into those of others, which have as
// many solutions. The greatest stands for them all.
int Plan::orbit_size(Axis rows, Axis columns) const {
  const Axis r = families(rows);
  const Axis c = families(columns);
  if (!is_even()) return orbit_size_if_greatest<2>({{{r, c}, {c, r}}});
  // A half turn swaps even lines with odd ones, and a reflection swaps the colours.
  const Axis white_r = families(complements(rows));
  const Axis white_c = families(complements(columns));
  return orbit_size_if_greatest<8>({{{r, c},
                                     {c, r},
                                     {swapped(r), swapped(c)},
                                     {swapped(c), swapped(r)},
                                     {white_r, swapped(white_c)},
                                     {swapped(white_c), white_r},
                                     {swapped(white_r), white_c},
                                     {white_c, swapped(white_r)}}});
}

Axis Plan::mirrored(Axis axis) const { return {even_[axis.even].mirror, odd_[axis.odd].mirror}; }

Axis Plan::families(Axis axis) const { return {even_[axis.even].family, odd_[axis.odd].family}; }

Axis Plan::complements(Axis axis) const {
  return {even_[axis.even].complement, odd_[axis.odd].complement};
}

}  // namespace boardbench::queens::parity

#include "workloads/queens/kernels/recount.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

/// The column of each row's queen.
struct Solution {
  int last = 0;
  std::array<int, max_size> columns{};

  [[nodiscard]] Solution mirrored() const {
    Solution image{last};
    for (int row = 0; row <= last; ++row) image.columns[row] = last - columns[row];
    return image;
  }

  [[nodiscard]] Solution transposed() const {
    Solution image{last};
    for (int row = 0; row <= last; ++row) image.columns[columns[row]] = row;
    return image;
  }

  bool operator==(const Solution&) const = default;
};

/// The lines that are taken. Those of a cell are its column, row + column and last - row + column.
struct Taken {
  std::uint64_t columns = 0;
  std::uint64_t sums = 0;
  std::uint64_t differences = 0;
};

enum class Queens { singly, in_opposite_pairs };

/// Completes a board from its last open row upwards, which no kernel does.
class Completions {
 public:
  using Credit = void (*)(const Solution&, Tally&);

  Completions(Queens queens, Credit credit_solution, const std::stop_token& stop)
      : queens_(queens), credit_(credit_solution), stop_(stop) {}

  std::optional<Tally> of(const Board& board) {
    solution_.last = board.last();
    Taken taken;
    for_each_line(lines_below(board.size()) & ~board.open_rows(),
                  [&](int row) { taken = place(taken, row, board.column_of(row)); });
    fill(board.open_rows(), taken);
    if (stop_.stop_requested()) return std::nullopt;
    return tally_;
  }

 private:
  Taken place(const Taken& taken, int row, int column) {
    solution_.columns[row] = column;
    const std::uint64_t cell = line(column);
    return {taken.columns | cell, taken.sums | cell << row,
            taken.differences | cell << (solution_.last - row)};
  }

  [[nodiscard]] Lines free_cells(const Taken& taken, int row) const {
    const auto attacked =
        taken.columns | taken.sums >> row | taken.differences >> (solution_.last - row);
    return lines_below(solution_.last + 1) & ~static_cast<Lines>(attacked);
  }

  void fill(Lines open_rows, const Taken& taken) {
    if (open_rows == 0) return credit_(solution_, tally_);
    if (stop_.stop_requested()) return;
    const int row = std::countr_zero(std::bit_floor(open_rows));
    const int image_row = solution_.last - row;
    for_each_line(free_cells(taken, row), [&](int column) {
      const Taken next = place(taken, row, column);
      const int image_column = solution_.last - column;
      if (queens_ == Queens::singly || (image_row == row && image_column == column)) {
        fill(open_rows ^ line(row), next);
      } else if (image_row != row && (free_cells(next, image_row) & line(image_column)) != 0) {
        fill(open_rows ^ line(row) ^ line(image_row), place(next, image_row, image_column));
      }
    });
  }

  Queens queens_;
  Credit credit_;
  const std::stop_token& stop_;
  Solution solution_;
  Tally tally_;
};

void credit_itself(const Solution& solution, Tally& tally) {
  credit(tally, solution.columns[0], 1);
}

void credit_with_mirror(const Solution& solution, Tally& tally) {
  credit_itself(solution, tally);
  if (2 * solution.columns[0] != solution.last) credit_itself(solution.mirrored(), tally);
}

void credit_by_border(const Solution& solution, Tally& tally) {
  // The columns of the top and bottom queens, then the rows of the left and right ones.
  std::array<std::array<int, 4>, 8> borders{};
  Solution image = solution;
  for (std::size_t at = 0; at < borders.size(); ++at) {
    const Solution rows = image.transposed();
    borders[at] = {image.columns[0], image.columns[image.last], rows.columns[0],
                   rows.columns[image.last]};
    if (borders[at] < borders[0]) return;
    image = at % 2 == 0 ? rows : image.mirrored();
  }
  std::ranges::sort(borders);
  for (const auto& border :
       std::span(borders.begin(), std::unique(borders.begin(), borders.end()))) {
    credit(tally, border[0], 1);
  }
}

void credit_turns(const Solution& solution, Tally& tally) {
  ++tally[half_turn_slot];
  if (solution.transposed().mirrored() == solution) ++tally[quarter_turn_slot];
}

}  // namespace

std::optional<Tally> recount_by_first_row(const Board& board, Isa /*isa*/,
                                          const std::stop_token& stop) {
  return Completions(Queens::singly, credit_itself, stop).of(board);
}

std::optional<Tally> recount_with_mirror(const Board& board, Isa /*isa*/,
                                         const std::stop_token& stop) {
  return Completions(Queens::singly, credit_with_mirror, stop).of(board);
}

std::optional<Tally> recount_by_border(const Board& board, Isa /*isa*/,
                                       const std::stop_token& stop) {
  return Completions(Queens::singly, credit_by_border, stop).of(board);
}

std::optional<Tally> recount_turns(const Board& board, Isa /*isa*/, const std::stop_token& stop) {
  return Completions(Queens::in_opposite_pairs, credit_turns, stop).of(board);
}

}  // namespace boardbench::queens

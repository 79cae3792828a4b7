#include "workloads/sudoku/text/format.hpp"

#include <fmt/format.h>

#include <string_view>

namespace boardbench::sudoku {
namespace {

std::string join(const Grid& grid, std::string_view between_rows, char for_blank = '0') {
  const int size = grid.shape.size();
  std::string text;
  text.reserve(2 * grid.cells.size());
  for (int row = 0; row < size; ++row) {
    if (row > 0) text += between_rows;
    for (int column = 0; column < size; ++column) {
      const int digit = grid.at(row, column);
      if (size > 9 && column > 0) text += ' ';
      if (digit <= 9) {
        text += digit == blank ? for_blank : static_cast<char>('0' + digit);
      } else {
        text += fmt::format_int(digit).c_str();
      }
    }
  }
  return text;
}

}  // namespace

std::string name_of(Shape shape) { return fmt::format("{}x{}", shape.box_rows, shape.box_columns); }

std::string one_line(const Grid& grid) { return join(grid, grid.shape.size() <= 9 ? "" : " "); }

std::string dotted(const Grid& grid) { return join(grid, grid.shape.size() <= 9 ? "" : " ", '.'); }

std::string slashed(const Grid& grid) { return join(grid, "/"); }

std::string draw(const Grid& grid) {
  const Shape shape = grid.shape;
  const std::size_t width = fmt::format_int(shape.size()).size();
  std::string rule;
  for (int column = 0; column < shape.size(); column += shape.box_columns) {
    rule += '+' + std::string(shape.box_columns * (width + 1) + 1, '-');
  }
  rule += "+\n";

  std::string text;
  for (int row = 0; row < shape.size(); ++row) {
    if (row % shape.box_rows == 0) text += rule;
    for (int column = 0; column < shape.size(); ++column) {
      if (column % shape.box_columns == 0) text += "| ";
      const int digit = grid.at(row, column);
      text += fmt::format("{:>{}} ", digit == blank ? "." : fmt::to_string(digit), width);
    }
    text += "|\n";
  }
  return text + rule;
}

std::string as_puzzle(const Grid& grid) {
  return (grid.shape.size() == 9 ? one_line(grid) : draw(grid)) + '\n';
}

}  // namespace boardbench::sudoku

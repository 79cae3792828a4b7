// Grids, ways to write them, and what the reader makes of a text.
#pragma once

#include <gtest/gtest.h>

#include "core/error.hpp"
#include "core/random.hpp"
#include "workloads/sudoku/text/format.hpp"
#include "workloads/sudoku/text/reader.hpp"

namespace boardbench::sudoku {

/// A valid grid of shifted rows.
inline Grid full_grid(Shape shape) {
  Grid grid(shape);
  const int size = shape.size();
  const auto [rows, columns] = grid.shape;
  for (int cell = 0; cell < size * size; ++cell) {
    const int row = cell / size;
    grid.cells[cell] = static_cast<Digit>((row % rows * columns + row / rows + cell) % size + 1);
  }
  return grid;
}

inline Grid full_grid(int size) { return full_grid(shape_of(size).value()); }

/// About half blank, with an empty second row and a third that has only its first cell.
inline Grid puzzle_of(Shape shape, std::uint64_t seed = 1) {
  Grid grid = full_grid(shape);
  const int size = shape.size();
  Random random(seed);
  for (int cell = size; cell < size * size; ++cell) {
    if (cell != 2 * size && (cell < 3 * size || random.below(2) == 0)) grid.cells[cell] = blank;
  }
  return grid;
}

inline Grid puzzle_of(int size, std::uint64_t seed = 1) {
  return puzzle_of(shape_of(size).value(), seed);
}

inline const std::string small_rows = "1..4\n.4..\n..4.\n4..1\n";

inline Grid small_puzzle() {
  Grid grid({2, 2});
  grid.cells = {1, 0, 0, 4, 0, 4, 0, 0, 0, 0, 4, 0, 4, 0, 0, 1};
  return grid;
}

struct Style {
  std::string gap;
  std::string blank_text = ".";
  std::string row_end = "\n";
  std::string digits{};  // Numbers, if empty.
};

inline std::string written(const Grid& grid, const Style& style) {
  std::string text;
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    const int digit = grid.cells[cell];
    text += digit == blank         ? style.blank_text
            : style.digits.empty() ? std::to_string(digit)
                                   : style.digits.substr(digit - 1, 1);
    text += (cell + 1) % grid.shape.size() == 0 ? style.row_end : style.gap;
  }
  return text;
}

inline std::vector<Grid> grids_in(const std::string& text, const ReadOptions& options = {}) {
  std::vector<Grid> grids;
  for (const Puzzle& puzzle : read_puzzles(text, "file", options).puzzles)
    grids.push_back(puzzle.givens);
  return grids;
}

inline std::string error_of(const std::string& text, const ReadOptions& options = {}) {
  try {
    read_puzzles(text, "file", options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

inline void expect_grid(const std::string& text, const Grid& grid) {
  ASSERT_EQ(error_of(text), "no error") << text;
  EXPECT_EQ(read_puzzles(text, "file", {}).warnings, std::vector<std::string>{}) << text;
  EXPECT_TRUE(grids_in(text) == std::vector{grid}) << text;
}

inline void expect_error(const std::string& text, std::string_view part) {
  EXPECT_NE(error_of(text).find(part), std::string::npos) << error_of(text) << "\n" << text;
}

}  // namespace boardbench::sudoku

// Grids as spreadsheets and tables hold them: under titles, with padding, and among other columns.
#include <fmt/ranges.h>

#include "sudoku/text/samples.hpp"

namespace boardbench::sudoku {
namespace {

TEST(Titles, MayBeSpeltLikeCells) {
  expect_grid("4\n1 0 0 4\n0 4 0 0\n0 0 4 0\n4 0 0 1\n", small_puzzle());
  expect_grid("2\n4\n" + small_rows, small_puzzle());
  for (const std::string title : {"Dec 25", "2024-03-01", "1.3.2024", "Bad", "Feb 14 2024", "16",
                                  "7.", "12345", "数独 1", "A & B", "Bad\n---\n2024-03-01"}) {
    for (const int size : {4, 6, 9, 10, 16}) {
      const Grid grid = puzzle_of(size);
      for (const std::string& text : {draw(grid), dotted(grid) + '\n', written(grid, {",", ""})}) {
        const std::string twice = fmt::format("{0}\n{1}{0}\n{1}", title, text);
        ASSERT_EQ(error_of(twice), "no error") << twice;
        EXPECT_TRUE(grids_in(twice) == (std::vector{grid, grid})) << twice;
      }
    }
  }
}

TEST(Titles, MayLabelTheColumns) {
  expect_grid("A,B,C,D\n1,,,4\n,4,,\n,,4,\n4,,,1\n", small_puzzle());
  expect_grid("0,1,2,3\n1,0,0,4\n0,4,0,0\n0,0,4,0\n4,0,0,1\n", small_puzzle());
  expect_grid("1 2 3 | 4 5 6 | 7 8 9\n" + draw(puzzle_of(9)), puzzle_of(9));
  expect_grid("a b c d e f g h i j k l m n o p\n" + draw(puzzle_of(16)), puzzle_of(16));
}

TEST(Titles, AreNotTheRemainsOfAGrid) {
  for (const char* remains :
       {"1004\n0400\n0040\n", "1004\n400\n40\n4001\n", "1..4\n", "1.\n.4\n"}) {
    EXPECT_NE(error_of(remains + draw(puzzle_of(9))), "no error") << remains;
  }
  EXPECT_NE(error_of(draw(puzzle_of(9)) + "530"), "no error");
  EXPECT_NE(error_of("1234\n" + small_rows), "no error");
}

TEST(EmptyFields, AreBlanksOrPadding) {
  for (const char* text : {
           "1,,0,4\n0,4,0,0\n0,0,4,0\n4,0,0,1\n",
           "1,0,,0,4\n0,4,,0,0\n,,,,\n0,0,,4,0\n4,0,,0,1\n",
           ",,,,,\n,1,,,4,\n,,4,,,\n,,,4,,\n,4,,,1,\n",
           "Bad,,,\n1,,,4\n,4,,\n,,4,\n4,,,1\n,,,\n",
       }) {
    expect_grid(text, small_puzzle());
  }
}

TEST(Fields, MayBeNumbersWithExponents) {
  for (const int size : {4, 9, 16}) {
    const Grid grid = puzzle_of(size);
    std::string text;
    for (int cell = 0; cell < size * size; ++cell) {
      text += fmt::format("{:.18e}{}", 1.0 * grid.cells[cell], (cell + 1) % size == 0 ? '\n' : ' ');
    }
    expect_grid(text, grid);
  }
}

TEST(Fields, ThatAreSpoiltAreNamed) {
  expect_error("1,,,4\n,4,,\n,,4,#N/A\n4,,,1\n", "file:3: #N/A is a spreadsheet's error");
  expect_error("1,,,4\n,4,,\n,,about 4,\n4,,,1\n", "and then \",,about 4,\"");
  expect_grid(one_line(puzzle_of(9)) + ",#N/A", puzzle_of(9));
}

TEST(Tables, HoldGridsWithSlashesAmongOtherFields) {
  for (const Shape shape : {Shape{2, 2}, {3, 2}, {3, 3}, {3, 4}, {6, 2}, {4, 4}}) {
    const Grid puzzle = puzzle_of(shape);
    for (const char* gap : {",", ";", "\t", "  ", " | ", " & "}) {
      const std::vector<std::string> fields{"6", "17", "easy", slashed(puzzle),
                                            slashed(full_grid(shape))};
      expect_grid(fmt::format("number{0}puzzle\n{1}\n", gap, fmt::join(fields, gap)), puzzle);
    }
  }
  expect_error("0,easy,1004/040/0040/4001,1234/3412/2143/4321", "file:1: a puzzle of 15 cells");
  expect_grid("See http://some.host/with/long/path/names, 12/03/2024 14/03/2024\n" + small_rows,
              small_puzzle());
}

}  // namespace
}  // namespace boardbench::sudoku

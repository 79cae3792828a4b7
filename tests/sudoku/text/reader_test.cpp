#include "sudoku/text/samples.hpp"

namespace boardbench::sudoku {
namespace {

TEST(Reader, ReadsBackWhatIsWrittenAtEverySize) {
  for (int size = min_size; size <= max_size; ++size) {
    if (!shape_of(size) || (size > 36 && size % 9 != 0 && size != max_size)) continue;
    const std::vector grids{full_grid(size), puzzle_of(size, size)};
    for (const auto& write : {draw, one_line, dotted, slashed, as_puzzle}) {
      EXPECT_TRUE(grids_in(write(grids[0]) + "\n" + write(grids[1])) == grids) << size;
    }
  }
}

TEST(Reader, AnySeparatorBlankAndLineEndGiveTheSameGrid) {
  const Grid grid = puzzle_of(9);
  for (const char* gap : {"", " ", ",", ";", "\t", ", ", " | "}) {
    for (const char* mark : {".", "0", "_", "*", "-", "x", "X"}) {
      for (const char* end : {"\n", "\r\n", "\r", "\n\n", " \n", ",\n", "  # row\n"}) {
        expect_grid(written(grid, {gap, mark, end}), grid);
      }
    }
  }
  for (const char* gap : {",", ";", "\t"}) expect_grid(written(grid, {gap, ""}), grid);
}

TEST(Reader, SkipsTitlesAndMarksOfEncoding) {
  const Grid grid = puzzle_of(9);
  for (const std::string head : {"\xef\xbb\xbf", "Grid 01\n", "My puzzles, 2024-01-05\n\n",
                                 "sep=;\n", "# 1234\n", "```\n", "=========\n", ",,,,\n"}) {
    expect_grid(head + written(grid, {""}), grid);
    expect_grid(head + one_line(grid), grid);
  }
}

TEST(Reader, FindsThePuzzleAmongOtherFields) {
  const Grid grid = puzzle_of(9);
  const std::string puzzle = one_line(grid);
  const std::string solution = one_line(full_grid(9));
  expect_grid(fmt::format("quizzes,solutions\n{},{}\n", puzzle, solution), grid);
  expect_grid(fmt::format("Solution;Puzzle;\n\"{}\";\"{}\";\n", solution, puzzle), grid);
  expect_grid(fmt::format("{}:1:{}", puzzle, solution), grid);
  expect_grid(fmt::format("0123456789ab {}  7.2", puzzle), grid);
}

TEST(Reader, ReadsTheHeaderOfABoxSide) {
  for (const int side : {2, 3, 4, 6}) {
    const Grid grid = puzzle_of(side * side);
    expect_grid(fmt::format("{}\r\n1\r\n{}", side, written(grid, {"\t", "-1", "\t\r\n"})), grid);
  }
  expect_error("3\n1\n" + written(puzzle_of(4), {" ", "-1"}), "file:3: the row has 4 cells");
}

TEST(Reader, ReadsOnlyThePuzzleSection) {
  const Grid grid = puzzle_of(9);
  expect_grid(fmt::format("#A Someone\n[Puzzle]\n{}[State]\n{}[PencilMarks]\n,29,145,\n",
                          written(grid, {""}), written(full_grid(9), {""})),
              grid);
}

TEST(Reader, TellsAlphabetsApart) {
  for (const Grid& grid : {puzzle_of(16), full_grid(16)}) {
    for (const char* digits :
         {"0123456789ABCDEF", "0123456789abcdef", "123456789ABCDEFG", "ABCDEFGHIJKLMNOP"}) {
      for (const char* end : {"\n", ""}) expect_grid(written(grid, {"", ".", end, digits}), grid);
    }
    expect_grid(written(grid, {"", "0", "\n", "123456789ABCDEFG"}), grid);
  }
  const Grid large = puzzle_of(25);
  expect_grid(written(large, {"", ".", "\n", "ABCDEFGHIJKLMNOPQRSTUVWXY"}), large);
}

TEST(Reader, NumbersPuzzlesByTheirFirstLine) {
  const auto puzzles =
      read_puzzles(fmt::format("# two\n{}\n\n{}", one_line(puzzle_of(9)), draw(puzzle_of(6))), "",
                   {})
          .puzzles;
  ASSERT_EQ(puzzles.size(), 2U);
  EXPECT_EQ(puzzles[0].line, 2);
  EXPECT_EQ(puzzles[1].line, 5);
}

TEST(Reader, NamesClashingCells) {
  const std::string dots(81, '.');
  expect_error("11" + dots.substr(2), "line 1: row 1, column 1 and row 1, column 2 both hold 1");
  expect_error("\n7.........7" + dots.substr(11), "line 2: row 1, column 1 and row 2, column 2");
}

TEST(Reader, KeepsClashingPuzzlesOnRequest) {
  const std::string clashing = "11" + std::string(79, '.') + '\n';
  std::string text = as_puzzle(puzzle_of(9));
  for (int copy = 0; copy < 12; ++copy) text += clashing;
  expect_error(text, "--keep-going");
  const PuzzleList list = read_puzzles(text, "file", {.keep_clashes = true});
  EXPECT_EQ(list.puzzles.size(), 13U);
  ASSERT_EQ(list.warnings.size(), 11U);
  EXPECT_TRUE(list.warnings.front().starts_with("file:2: givens clash"));
  EXPECT_TRUE(list.warnings.back().ends_with("in 2 later puzzles too"));
  EXPECT_NE(error_of("1112\n3122\n3342\n3444\n", {.keep_clashes = true}).find("a map"), npos);
}

TEST(Reader, RefusesWhatItCannotBeSureOf) {
  const std::string puzzle = one_line(puzzle_of(9));
  const std::string solution = one_line(full_grid(9));
  const std::string rows = written(puzzle_of(9), {",", ""});
  expect_error("", "holds no puzzle");
  expect_error(std::string("1\0002", 3), "UTF-16");
  expect_error(puzzle + "\n" + puzzle.substr(1), "file:2: a puzzle of 80 cells");
  expect_error(puzzle.substr(1) + "," + solution, "80 cells");
  expect_error(fmt::format("O{}", puzzle.substr(1)), "\"O\" in row 1, column 1");
  expect_error(puzzle + "," + one_line(puzzle_of(9, 2)), "ambiguous");
  expect_error(fmt::format("{0},{1}\n,{1}", puzzle, solution), "file:2: this line has a solution");
  expect_error(fmt::format("{0},{1}\n#N/A,{1}", puzzle, solution), "file:2: #N/A");
  expect_error("quizzes,solutions\n4.53E+80,4.53E+80\n", "file:2: a spreadsheet has rounded");
  expect_error(rows.substr(2), "file:2: this row has 9 cells and the one on line 1 has 8");
  expect_error("NaN" + rows.substr(1), "file:1: \"nan\" is neither");
  expect_error(rows.substr(rows.find('\n')), "needs 9 rows, but there are 8");
  expect_error(written(puzzle_of(9), {"", ".", "\n", "012345678"}), "0 is ambiguous");
  expect_error("1234567\n", "7 cells");
  expect_error(std::string(200'000, '.'), "longer than");
}

TEST(Reader, SixteenCellsAreARowOrAGrid) {
  std::string small;
  std::string unclear;
  for (int line = 0; line < 16; ++line) {
    small += one_line(puzzle_of(4, line)) + "\n";
    unclear += line == 0 ? "1...............\n" : "................\n";
  }
  EXPECT_EQ(grids_in(small).size(), 16U);
  expect_error(unclear, "ambiguous");
}

}  // namespace
}  // namespace boardbench::sudoku

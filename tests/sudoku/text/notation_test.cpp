// Files that hold more than cells: solutions, brackets, walls, other programs' marks, other games.
#include "sudoku/text/samples.hpp"

namespace boardbench::sudoku {
namespace {

void expect_warning(const std::string& text, std::string_view part) {
  ASSERT_EQ(error_of(text), "no error") << text;
  const std::vector<std::string> warnings = read_puzzles(text, "file", {}).warnings;
  ASSERT_EQ(warnings.size(), 1U) << text;
  EXPECT_NE(warnings.front().find(part), std::string::npos) << warnings.front();
}

/// As `[[1,null],[null,1]]`.
std::string nested(const Grid& grid, const std::string& gap, const std::string& blank_text) {
  const std::string rows = written(grid, {gap, blank_text, "]" + gap + "["});
  return fmt::format("[[{}]", rows.substr(0, rows.size() - gap.size() - 1));
}

/// Another puzzle with another solution: the digits are renamed.
Grid renamed(Grid grid) {
  for (Digit& digit : grid.cells) {
    if (digit != blank) digit = static_cast<Digit>(digit % grid.shape.size() + 1);
  }
  return grid;
}

TEST(Solutions, AreNotPuzzles) {
  expect_grid("Puzzle\n" + small_rows + "Solution\n1234\n3412\n2143\n4321\n", small_puzzle());
  for (const int size : {4, 6, 9, 16}) {
    const Grid puzzle = puzzle_of(size);
    const Grid solution = full_grid(size);
    for (const auto& write : {draw, one_line, slashed}) {
      expect_grid(fmt::format("{}\n{}\n", write(puzzle), write(solution)), puzzle);
      expect_grid(fmt::format("Answer\n{}\nPuzzle\n{}\n", write(solution), write(puzzle)), puzzle);
      const std::string booklet =
          fmt::format("{}\n{}\nAnswers\n{}\n{}\n", write(puzzle), write(renamed(puzzle)),
                      write(solution), write(renamed(solution)));
      EXPECT_TRUE(grids_in(booklet) == (std::vector{puzzle, renamed(puzzle)})) << booklet;
    }
  }
  expect_grid("Puzzle\n" + small_rows + "Current state\n12.4\n.4..\n..4.\n4..1\n", small_puzzle());
}

TEST(Solutions, ThatCompleteNothingArePuzzles) {
  const std::vector grids{puzzle_of(9), renamed(full_grid(9))};
  EXPECT_TRUE(grids_in(draw(grids[0]) + draw(grids[1])) == grids);
  EXPECT_EQ(grids_in(draw(grids[1]) + draw(grids[1])).size(), 2U);
  expect_warning(draw(grids[0]) + "Solution\n" + draw(grids[1]), "file:16: this solution does not");
}

TEST(Literals, HoldGridsInAnyLanguage) {
  for (
      const char* text : {
          "{\n\"puzzle\": \"1..4.4....4.4..1\",\n\"solution\": \"1234341221434321\"\n}\n",
          R"({"id":1234,"solution":"1234341221434321","at":"2024-01-03 10:30:00","cages":[],"grid":"1004040000404001"})",
          R"({"puzzle": "1..4\n.4..\n..4.\n4..1", "ratings": [1, 2, 3, 4], "diagonal": false})",
          R"({"rows": ["1..4", ".4..", "..4.", "4..1"], "tags": ["easy", "new"]})",
          R"([["1",".",".","4"],["","4","",""],[" "," ","4"," "],["4",".",".","1"]])",
          "[[1,null,null,4],\n[null,4,null,null],\n[null,null,4,null],\n[4,null,null,1]]",
          "b = [\n [1, None, None, 4],  # top\n [0, 4, 0, 0],\n (0, 0, 4, 0), [4, 0, 0, 1],\n]",
          "array([[1., 0., 0., 4.],\n [0., 4., 0., 0.],\n [0., 0., 4., 0.],\n [4., 0., 0., 1.]])",
          "// 4\nint a[4][4] = {{1,0,0,4},{0,4,0,0},\n{0,0,4,0},{4,0,0,1}};",
          "A = [1 0 0 4; 0 4 0 0; 0 0 4 0; 4 0 0 1];",
          "grid:\n  - [1, 0, 0, 4]\n  - [0, 4, 0, 0]\n  - [0, 0, 4, 0]\n  - [4, 0, 0, 1]\n",
          "%\n% 2 by 2\nS=2; N=4;\nstart=[|\n1,_,_,4|\n_,4,_,_| % 2\n_,_,4,_|\n4,_,_,1|];\n%\n",
          "n = 4;\nx = array2d(1..n, 1..n, [\n1,0,0,4,\n0,4,0,0,\n0,0,4,0,\n4,0,0,1\n]);\n",
          "[1,,,4]\n[,4,,]\n[,,4,]\n[4,,,1]\n",
          "Week [1, 2]\n[1,0] [0,4]\n[0,4] [0,0]\n[0,0] [4,0]\n[4,0] [0,1]\n",
      }) {
    expect_grid(text, small_puzzle());
  }
}

TEST(Literals, MayBeLaidOutInAnyWay) {
  for (const int size : {4, 6, 9, 16}) {
    const std::vector grids{puzzle_of(size), renamed(puzzle_of(size))};
    for (const char* gap : {",", ", ", ",\r\n    "}) {
      const std::string text = fmt::format(
          R"([{{"value": {}, "solution": {}}}, {{"value": {}}}])", nested(grids[0], gap, "null"),
          nested(full_grid(size), gap, ""), nested(grids[1], gap, "0"));
      EXPECT_TRUE(grids_in(text) == grids) << text;
      expect_grid(fmt::format("[{}]", written(grids[0], {gap, "0", gap})), grids[0]);
    }
    const std::string records =
        fmt::format("{{\"p\": \"{}\"}}\n{{\"p\": \"{}\"}}", one_line(grids[0]), slashed(grids[1]));
    EXPECT_TRUE(grids_in(records) == grids) << records;
  }
}

TEST(Literals, AreRefusedWhenSpoilt) {
  expect_error("[[1,0,0,4],\n[0,4,oops,0],\n[0,0,4,0],\n[4,0,0,1]]", "file:2: \"oops\" is neither");
  expect_error("[[1,0,0,4],\n[0,4,0,0],\n[4,0,0,1]]", "needs 4 rows");
  expect_error(fmt::format("{{\n\"puzzle\": \"{}\"}}", one_line(puzzle_of(9)).substr(1)),
               "file:2: a puzzle of 80");
  expect_error(written(puzzle_of(4), {",", "NULL"}), "\"null\" is neither a digit nor a blank");
  expect_error(std::string(50'000, '['), "holds no puzzle");
}

TEST(Boxes, AreThoseThatTheFileDraws) {
  for (const Shape shape : {Shape{3, 2}, {2, 3}, {4, 2}, {4, 3}, {2, 6}, {2, 8}, {8, 2}}) {
    expect_grid(draw(puzzle_of(shape)), puzzle_of(shape));
    expect_grid(draw(puzzle_of(shape)) + one_line(full_grid(shape)), puzzle_of(shape));
  }
  for (const char* text : {
           ".3|.4|..\n6.|5.|23\n..|23|..\n--+--+--\n..|.6|.5\n16|..|4.\n..|.2|16\n",
           ".3|.4|..\n6.|5.|23\n..|23|..\n..|.6|.5\n16|..|4.\n..|.2|16\n",
           ".3.4..\r\n6.5.23\r\n..23..\r\n======\r\n...6.5\r\n16..4.\r\n...216\r\n",
           ".3 .4 ..\n6. 5. 23\n.. 23 ..\n\n.. .6 .5\n16 .. 4.\n.. .2 16\n",
           ".│3║.│4║.│.\n6│.║5│.║2│3\n.│.║2│3║.│.\n.│.║.│6║.│5\n1│6║.│.║4│.\n.│.║.│2║1│6",
       }) {
    const Grid grid = grids_in(text).at(0);
    EXPECT_EQ(name_of(grid.shape) + ' ' + slashed(grid),
              "3x2 030400/605023/002300/000605/160040/000216");
  }
}

TEST(Boxes, MayBeAskedFor) {
  const Grid tall = full_grid(Shape{3, 2});
  const ReadOptions options{.box = tall.shape};
  EXPECT_TRUE(grids_in(one_line(tall) + "\n" + draw(puzzle_of(9)), options) ==
              (std::vector{tall, puzzle_of(9)}));
  expect_error(one_line(tall), "they would not with --box 3x2");
  EXPECT_EQ(error_of(draw(puzzle_of(6)), options),
            "file:2: the boxes drawn are 2x3, but --box says 3x2");
  expect_error("1..|...\n...|...\n...|...\n---+---\n...|...\n...|...\n...|...\n", "drawn are 3x3");
}

TEST(Notation, FramesAreNotRows) {
  for (const std::string frame :
       {"*-----*", "*--*", ".--.--.", "*=====*", "o--o--o", "*******", "____"}) {
    expect_grid(fmt::format("{0}\n|1.|.4|\n|.4|..|\n|--+--|\n|..|4.|\n|4.|.1|\n{0}\n", frame),
                small_puzzle());
  }
  expect_grid("1-|-4\n-4|--\n--+--\n--|4-\n4-|-1\n", small_puzzle());
  expect_grid(fmt::format("*{0:-<50}*\n{1}*{0:-<50}*\n", "", draw(puzzle_of(16))), puzzle_of(16));
}

TEST(Notation, PlacedDigitsAreGivens) {
  Grid small = small_puzzle();
  small.cells[2] = 3;
  expect_grid(":0000:1:1.+34.4....4.4..1:::", small);
  std::string placed;
  for (const char cell : one_line(puzzle_of(9)))
    placed += fmt::format("{}{}", cell == '5' ? "+" : "", cell);
  expect_grid(fmt::format(":0100:3:{}:112 113::314:", placed), puzzle_of(9));
}

TEST(Notation, FullWidthDigitsAreDigits) {
  expect_grid("１,,,4\n,４,,\n，，４，\n4,,,1\n", small_puzzle());
}

TEST(Notation, HashesAreNotGrids) {
  const std::string hash = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08";
  for (const std::string& id : {hash, hash + hash, hash.substr(0, 40), hash.substr(0, 32),
                                std::string("123e4567-e89b-12d3-a456-426614174000")}) {
    for (const int size : {4, 6, 8, 9}) {
      const std::string puzzle = one_line(puzzle_of(size));
      expect_grid(fmt::format("{},{}", puzzle, id), puzzle_of(size));
      expect_grid(fmt::format("{} {} {} easy", id, puzzle, one_line(full_grid(size))),
                  puzzle_of(size));
    }
  }
}

TEST(OtherGames, AreRefusedWhenCertain) {
  for (const char* map : {"rrss\nrtts\nuutv\nuwvv\n", "aabb\naccb\ndcch\nddhh\n",
                          "1112\n3122\n3342\n3444\n", "0 0 0 1\n2 0 1 1\n2 2 3 1\n2 3 3 3\n"}) {
    expect_error(small_rows + map, "file:5: lines 5 to 8 hold a map of cages or regions");
    expect_error("....\n....\n....\n....\nLayout\n" + std::string(map), "lines 6 to 9 hold a map");
  }
  expect_error(small_rows + "cage 5: r1c2 r1c3", "file:5: this line adds rules");
  expect_error(small_rows + "rrssrttsuutvuwvv", "file:5: this line holds a map");
  expect_error(one_line(puzzle_of(6)) + ",111122113322433222443355446655666655", "holds a map");
  expect_error(R"({"grid": "1..4.4....4.4..1", "cages": [{"sum": 3}]})", "\"cages\" adds rules");
}

TEST(OtherGames, AreWarnedOfWhenLikely) {
  expect_warning(small_rows + "sum 3: r1c1 r1c2\nsum 7: r1c3 r1c4\n", "lines 5 to 6 is left out");
  expect_warning("Diagonal Sudoku\n" + small_rows, "line 1 is left out");
  expect_warning("[Puzzle]\n" + small_rows + "[Cages]\n3=A1+A2\n", "file:6:");
  expect_warning("1 . .|4\n.|4|. .\n. .|4|.\n4|. . 1\n", "walls on lines 1 to 4");
  expect_grid("Symmetry: diagonal\n" + small_rows, small_puzzle());
}

TEST(OtherFiles, AreNamed) {
  std::string marks;
  for (int cell = 0; cell < 81; ++cell) marks += cell % 2 == 0 ? "1.3..67.9" : ".2..5..8.";
  expect_error(marks, "pencil marks");
  expect_error("1 23 23 4\n23 4 123 23\n23 123 4 23\n4 23 23 1\n", "pencil marks");
  expect_error(written(puzzle_of(9), {" ", " "}), "spaces are not read as blanks");
  expect_error(written(puzzle_of(9), {"", " ", ""}), "spaces are not read as blanks");
  expect_error("1| | |4\n |4| | \n | |4| \n4| | |1\n", "spaces are not read as blanks");
  expect_error("1  4\n 4  \n  4 \n4  1\n", "spaces are not read as blanks");
  expect_error(std::string("\x1f\x8b\x08\0", 4), "file is not text");
}

TEST(OtherFiles, ShowALineThatCouldNotBeRead) {
  for (const char* text : {
           "<cell row=\"1\" column=\"1\" value=\"4\"/>\n<cell row=\"1\" column=\"2\"/>\n",
           R"([{"row": 1, "column": 1, "value": 4}, {"row": 1, "column": 2, "value": 3}])",
           R"({"r": 1, "c": 1, "v": 4})",
           "| 1 . | . 4 | start here\n| . 4 | . . | then this\n",
       }) {
    expect_error(std::string("+-----+\n") + text, "file:2: \"" + std::string(text, 12));
    expect_error(text, "give a whole puzzle on each line, or a row of cells on each line");
  }
}

TEST(FirstReading, StaysAsItWas) {
  const ReadOptions first{.reading = Reading::first};
  EXPECT_EQ(grids_in(draw(puzzle_of(9)) + draw(full_grid(9)), first).size(), 2U);
  EXPECT_EQ(grids_in(small_rows + "rrss\nrtts\nuutv\nuwvv\n", first).size(), 1U);
  EXPECT_EQ(name_of(grids_in(draw(Grid({3, 2})), first).at(0).shape), "2x3");
}

TEST(SecondReading, StaysAsItWas) {
  const ReadOptions second{.reading = Reading::second};
  EXPECT_EQ(grids_in(small_rows + "0,easy,1004/0400/0040/4001", second).size(), 1U);
  const std::string line = one_line(Grid({3, 2})) + ',' + one_line(full_grid(Shape{3, 2}));
  EXPECT_EQ(name_of(grids_in(line, second).at(0).shape), "2x3");
}

}  // namespace
}  // namespace boardbench::sudoku

// The steps from a file's lines to its puzzles, in their order. Each throws LineError for what is
// meant as data, but cannot be read.
#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

/// What one line holds, judged by itself.
Line read_line(std::string_view text, int number, Reading reading);
/// A field that holds one cell: a number, one character, or nothing.
std::optional<Symbol> read_field(std::string_view field);
/// Whether a word is how some program writes a missing value, such as `null`.
bool is_word_for_nothing(std::string_view word);

/// Data in brackets, as JSON, Python, C, MATLAB and MiniZinc write it.
struct Literal {
  /// A list of cells is a row, a string of cells is itself, and keys and other values are prose.
  std::vector<Line> lines;
  int last_line = 0;
  std::string_view rest;  ///< The file from the end of that line.
};

/// The literal that opens on `line`, if it holds cells. `text` is the file from that line on.
std::optional<Literal> read_literal(std::string_view text, std::string_view line, int number,
                                    Reading reading);

/// The lines of one grid.
struct Draft {
  int line = 0;
  int size = 0;
  Lines rows;                  ///< Or the one line that holds it all.
  std::string_view heading{};  ///< The prose just before it, if any.
};

/// The drafts point into `lines`, which lose their rules and padding. Titles become prose.
std::vector<Draft> assemble(std::vector<Line>& lines);

/// Bars and rules decide, then `asked`, then spaces and empty lines, and then the usual shape.
Shape shape_for(const Draft& draft, std::optional<Shape> asked);
/// Whether several rows have bars where no boxes could put them, as a jigsaw's have.
bool has_irregular_walls(const Draft& draft);

/// Turns the symbols in the cells into digits. Up to size 9 those are 1 to 9. Above, they may also
/// be 1-9 and then letters, 0-9 and then letters, or letters alone, alike in all grids of one size.
void decode(std::span<Puzzle> grids);

/// What the file calls a grid.
struct Label {
  bool state = false;  ///< A game in progress.
  bool solution = false;
  bool beside_puzzle = false;
};

/// Drops the grids that only show a puzzle solved, or partly so, and warns of a solution that
/// solves nothing. With `learns_boxes`, a solution that needs other boxes gives them to its puzzle.
std::optional<LineError> drop_solutions(std::vector<Puzzle>& grids, std::span<const Label> labels,
                                        bool learns_boxes);

}  // namespace boardbench::sudoku

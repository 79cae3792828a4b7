#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace boardbench::sudoku {

/// A cell as it is written. Its digit depends on the file's alphabet.
struct Symbol {
  enum class Kind : std::uint8_t {
    number,
    letter,  ///< From 0 for A.
    mark,    ///< A blank written as . _ * ? or -1.
    dash,    ///< A blank, or part of a rule.
    empty,   ///< An empty field: a blank, or padding.
  };

  Kind kind = Kind::mark;
  std::uint8_t value = 0;

  [[nodiscard]] bool is_written_blank() const { return kind == Kind::mark || kind == Kind::dash; }
  [[nodiscard]] bool is_zero() const { return kind == Kind::number && value == 0; }
  [[nodiscard]] bool is_x() const { return kind == Kind::letter && value == 'x' - 'a'; }
  /// Neither a blank nor a symbol that is often used for one.
  [[nodiscard]] bool is_given() const {
    return (kind == Kind::number || kind == Kind::letter) && !is_zero() && !is_x();
  }
  bool operator==(const Symbol&) const = default;
};

/// What is wrong with a line of a puzzle file. The reader adds the file's name.
struct LineError : std::runtime_error {
  LineError(int number, const std::string& message) : std::runtime_error(message), line(number) {}
  int line;
};

}  // namespace boardbench::sudoku

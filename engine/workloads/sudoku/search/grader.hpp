// Grades a puzzle by the techniques that a person needs for it. Each technique only strikes out
// candidates, and stays usable when others are struck, so their order does not change the grade.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

enum class Difficulty : std::uint8_t {
  easy,    ///< Naked and hidden singles are enough.
  medium,  ///< It also needs naked or hidden pairs, pointing or box-line reduction.
  hard,    ///< It needs more.
};
inline constexpr std::array<std::string_view, 3> difficulty_names{"easy", "medium", "hard"};

constexpr std::string_view name_of(Difficulty difficulty) {
  return difficulty_names[static_cast<std::size_t>(difficulty)];
}

/// Each thread needs its own.
class Grader {
 public:
  static constexpr int largest_size = 16;

  explicit Grader(Shape shape);

  /// The puzzle must have a solution.
  Difficulty grade(const Grid& puzzle);

  /// The same as asking whether the grade is `wanted`, but it may know sooner.
  bool has_grade(const Grid& puzzle, Difficulty wanted);

 private:
  using Digits = std::uint32_t;
  using UnitDigits = std::array<Digits, 3 * largest_size>;

  struct Cell {
    Digits candidates = 0;
    std::array<std::uint8_t, 3> units{};  // Its row, column and box.
  };

  bool yields_to_singles(const Grid& puzzle);
  bool yields_to_pairs_and_locks();
  void place_singles();
  bool strike_locked(int line_kind);
  bool strike_pairs();

  int size_;
  std::vector<Cell> empty_grid_;
  std::vector<Cell> open_;  // The cells that have no digit yet.
  UnitDigits placed_{};
};

}  // namespace boardbench::sudoku

// The tasks of `parity`. Every solution has a profile: the four necklaces of the even rows, odd
// rows, even columns and odd columns that hold its black queens. A task counts the solutions of
// some profiles, each with a weight that stands for the profiles which symmetry lets it leave out.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workloads/queens/kernels/parity/necklaces.hpp"

namespace boardbench::queens::parity {

/// A necklace of even lines and one of odd lines, by their numbers.
struct Axis {
  int even = 0;
  int odd = 0;

  auto operator<=>(const Axis&) const = default;
};

/// The profiles with `rows` and any two of these necklaces of columns, and those that differ from
/// them in that the rows, the columns or both are mirrored.
struct Task {
  Axis rows;
  std::vector<int> even_columns;
  std::vector<int> odd_columns;
};

class Plan {
 public:
  explicit Plan(int size);
  Plan(const Plan&) = delete;  // Its batches point into it.
  Plan& operator=(const Plan&) = delete;

  [[nodiscard]] int board_size() const { return board_size_; }
  [[nodiscard]] bool is_even() const { return board_size_ % 2 == 0; }
  /// How many places a set of "even" columns is counted in: on an even board, on the odd ones too.
  [[nodiscard]] int column_parities() const { return is_even() ? 2 : 1; }
  [[nodiscard]] const Necklaces& even() const { return even_; }
  [[nodiscard]] const Necklaces& odd() const { return odd_; }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] Task task(std::uint64_t number) const;

  /// How many solutions each one of this profile stands for, from 0 to 16. That includes those
  /// with the mirror image of the columns, but not of the rows.
  [[nodiscard]] int weight(Axis rows, Axis columns) const;
  [[nodiscard]] Axis mirrored(Axis axis) const;

 private:
  /// Some necklaces, in `count` nearly equal pieces.
  struct Pieces {
    std::span<const int> numbers;
    int count = 1;

    Pieces(std::span<const int> all, int first, int end, int most);
    [[nodiscard]] std::vector<int> operator[](int piece) const;
  };

  /// The tasks that share their rows: one for each pair of pieces.
  struct Batch {
    std::uint64_t first_task = 0;
    Axis rows;
    Pieces even_columns;
    Pieces odd_columns;
  };

  void add_class(int even_queens);
  [[nodiscard]] int orbit_size(Axis rows, Axis columns) const;
  [[nodiscard]] bool leads(Axis rows) const;
  [[nodiscard]] bool can_hold_queens(Axis rows) const;
  [[nodiscard]] Axis families(Axis axis) const;
  [[nodiscard]] Axis complements(Axis axis) const;

  int board_size_;
  Necklaces even_;
  Necklaces odd_;
  std::vector<int> even_columns_;  ///< The necklaces that columns may have: one of each family.
  std::vector<int> odd_columns_;   ///< All of them.
  std::vector<Batch> batches_;
  std::uint64_t size_ = 0;
};

}  // namespace boardbench::queens::parity

// Tables of counts, with a row for each set of the lanes' columns and a column for each set of the
// queries' columns, and the vector code that works on whole tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/isa.hpp"

namespace boardbench::queens::parity {

class Table {
 public:
  /// A row's length is a multiple of this, and so is the first label of each list of queries.
  static constexpr std::size_t step = 16;

  /// Gives it this shape. The cells keep whatever they held.
  void reshape(std::size_t rows, std::size_t columns) {
    columns_ = columns;
    const std::size_t steps = rows * columns / step + 1;  // `copy_chosen` looks past the last row.
    if (steps_.size() < steps) steps_ = std::vector<Step>(steps);
    rows_.resize(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      rows_[row] = reinterpret_cast<std::uint32_t*>(steps_.data()) + row * columns;
    }
  }

  /// From now on `row` is another name for `source`. Other rows lie `columns()` cells apart.
  void alias(std::size_t row, std::size_t source) { rows_[row] = rows_[source]; }

  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  std::uint32_t* operator[](std::size_t row) { return rows_[row]; }
  const std::uint32_t* operator[](std::size_t row) const { return rows_[row]; }

 private:
  struct alignas(64) Step {
    std::array<std::uint32_t, step> cells;
  };

  std::vector<Step> steps_;
  std::vector<std::uint32_t*> rows_;
  std::size_t columns_ = 0;
};

struct TableRoutines {
  /// The sum over all cells of the product of the three. That of `light` and `weights` alone must
  /// fit in 32 bits.
  std::uint64_t (*multiply)(const Table& heavy, const Table& light, const Table& weights);
  /// Writes the cells of `row` for which `chosen` is not 0 to the start of `to`, which is whole
  /// steps of another row. The rest of `to` is left with any values.
  void (*copy_chosen)(const std::uint32_t* row, std::span<const std::uint32_t> chosen,
                      std::span<std::uint32_t> to);
};

TableRoutines table_routines(Isa isa);

}  // namespace boardbench::queens::parity

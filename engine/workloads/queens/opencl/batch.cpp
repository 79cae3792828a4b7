#include "workloads/queens/opencl/batch.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <optional>

#include "workloads/queens/opencl/forecast.hpp"

namespace boardbench::queens::opencl {
namespace {

using join::Mask;

constexpr int cells_per_column = 16;
static_assert(join::max_quadrant_size <= cells_per_column);
static_assert(sizeof(Family) == 48 && sizeof(Side) == 40, "as the kernels lay them out");

/// Moves the central diagonals to the lowest bits. A bottom half has the key's two parts swapped.
struct KeyOrder {
  int crossing_bits;
  int key_bits;
  bool swapped;

  Mask operator()(Mask mask) const {
    const Mask key_field = (Mask{1} << key_bits) - 1;
    const int below = (crossing_bits - key_bits) / 2;
    const Mask lower = mask & ((Mask{1} << below) - 1);
    const Mask upper = mask >> (below + key_bits) << (below + key_bits);
    Mask key = mask >> below & key_field;
    if (swapped) key = (key >> key_bits / 2 | key << key_bits / 2) & key_field;
    return upper | lower << key_bits | key;
  }
};

/// Leaves a work-item a search of some tens of steps, or some hundreds in the largest quadrant.
std::uint32_t stem_queens(std::uint32_t queens) { return queens < 3 ? 0 : (queens - 3) / 2; }

Family family_on(Lines columns) {
  Family family;
  for_each_line(columns, [&](int column) {
    family.columns |= static_cast<std::uint64_t>(column) << 4 * family.queens++;
  });
  family.stem_queens = stem_queens(family.queens);
  family.stems = 1;
  for (std::uint32_t queen = 0; queen < family.stem_queens; ++queen) {
    family.stems *= family.queens - queen;
  }
  return family;
}

class Builder {
 public:
  explicit Builder(Batch& batch) : batch_(batch) {}

  void add_side(const join::HalfChoice& choice, KeyOrder order) {
    const Side side{.pattern = {order(choice.pattern.taken), order(choice.pattern.vacant)},
                    .lesser = source(choice, lesser, order),
                    .tied = source(choice, tied, order)};
    batch_.sides.push_back(side);
    batch_.most_row_sets =
        std::max(batch_.most_row_sets, side.lesser.row_sets + side.tied.row_sets);
  }

  /// Numbers the lists and the work-items, now that each family's sets of rows are known.
  void finish() {
    for (std::size_t number = 0; number < rows_.size(); ++number) {
      const auto [layout, left_row_sets, flipped] = rows_[number];
      Family& family = batch_.families[number];
      family.first_item = batch_.items;
      family.first_list = static_cast<std::uint32_t>(batch_.row_sets.size());
      batch_.items += left_row_sets.size() * family.stems;
      batch_.quarters +=
          left_row_sets.size() * forecast_quarters(*layout, static_cast<int>(family.queens));
      for (const Lines rows : left_row_sets) batch_.row_sets.push_back(rows ^ flipped);
    }
  }

 private:
  struct Rows {
    const join::HalfLayout* layout;
    std::span<const Lines> left_row_sets;
    Lines flipped;  ///< A right quarter takes the rows that the left one leaves.
  };

  enum Group { lesser, tied };

  struct KnownQuadrant {
    std::uint32_t cells = 0;
    /// The latest family, by its columns and its group of rows.
    std::vector<std::array<std::optional<std::uint32_t>, 2>> families;
  };

  Source source(const join::HalfChoice& choice, Group group, KeyOrder order) {
    const std::span<const Lines> row_sets = group == tied ? choice.tied_rows : choice.lesser_rows;
    if (row_sets.empty()) return {};
    const join::HalfLayout& layout = *choice.layout;
    return {
        family(layout.left, choice.left_columns, group, {&layout, row_sets, 0}, order),
        family(layout.right, choice.right_columns, group, {&layout, row_sets, layout.rows}, order),
        static_cast<std::uint32_t>(row_sets.size())};
  }

  /// Spans of row sets that begin together share a family, which has the lists of the longest.
  std::uint32_t family(const join::Quadrant& quadrant, Lines columns, Group group, Rows rows,
                       KeyOrder order) {
    KnownQuadrant& known = know(quadrant, rows.layout->rows, order);
    std::optional<std::uint32_t>& latest = known.families[columns][group];
    if (!latest || rows_[*latest].left_row_sets.data() != rows.left_row_sets.data()) {
      latest = rows_.size();
      Family& family = batch_.families.emplace_back(family_on(columns));
      family.shared = order(quadrant.shared);
      family.cells = known.cells;
      rows_.push_back(rows);
    }
    if (rows.left_row_sets.size() > rows_[*latest].left_row_sets.size()) rows_[*latest] = rows;
    return *latest;
  }

  /// A quadrant has no more columns than rows.
  KnownQuadrant& know(const join::Quadrant& quadrant, Lines rows, KeyOrder order) {
    KnownQuadrant& known = quadrants_[&quadrant];
    if (!known.families.empty()) return known;
    known.families.resize(rows + 1);
    known.cells = static_cast<std::uint32_t>(batch_.cells.size());
    batch_.cells.resize(known.cells + cells_per_column * cells_per_column);
    for (std::size_t column = 0; column < quadrant.cells.size(); ++column) {
      Mask* const out = &batch_.cells[known.cells + column * cells_per_column];
      std::ranges::transform(quadrant.cells[column], out, order);
    }
    return known;
  }

  Batch& batch_;
  std::vector<Rows> rows_;  ///< By family.
  std::map<const join::Quadrant*, KnownQuadrant> quadrants_;
};

}  // namespace

Batch::Batch(std::span<const join::Pairing> pairings, int key_bits) {
  Builder builder(*this);
  sides.reserve(2 * pairings.size());
  for (const join::Pairing& pairing : pairings) {
    crossing = pairing.top.layout->crossing;
    halves += forecast_halves(pairing);
    builder.add_side(pairing.top, {std::popcount(crossing), key_bits, false});
    builder.add_side(pairing.bottom, {std::popcount(crossing), key_bits, true});
  }
  builder.finish();
}

}  // namespace boardbench::queens::opencl

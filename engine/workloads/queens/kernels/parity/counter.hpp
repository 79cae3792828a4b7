// Counts one task of `parity`. For each choice of black rows it fills a table of black placements
// and one of white placements, by their columns, and multiplies the two.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

#include "core/isa.hpp"
#include "workloads/queens/kernels/parity/match.hpp"
#include "workloads/queens/kernels/parity/plan.hpp"
#include "workloads/queens/kernels/parity/table.hpp"

namespace boardbench::queens::parity {

/// The lists of one quarter. Neighbouring tasks differ only in their odd rows, as a rule, so half
/// of a task's lists serve the next one too.
template <typename List>
struct Shelf {
  /// All that the lists depend on.
  struct Purpose {
    int board_size = 0;
    int colour_queens = 0;
    Lines rows = 0;  ///< The lists are for rotations of these.
    std::array<ColumnSets, 2> columns;

    bool operator==(const Purpose&) const = default;
  };

  void prepare(Purpose next) {
    if (next != purpose) by_rows.clear();
    purpose = std::move(next);
  }

  Purpose purpose;
  std::map<Lines, std::vector<List>> by_rows;  ///< One list for each part of the columns.
};

struct ColourSpace {
  Table table;
  Shelf<Queries> queries;
  Shelf<Lanes> lanes;
};

/// What a thread keeps from one task to the next.
struct Workspace {
  explicit Workspace(Isa isa)
      : list(lister(isa)), match(matcher(isa)), routines(table_routines(isa)) {}

  Lister list;
  Match match;
  TableRoutines routines;
  ListingSpace listing_space;
  MatchingSpace matching_space;
  ColourSpace black;
  ColourSpace white;
  Table weights;
  /// What a cell of a table can hold. A test lowers it.
  std::uint64_t largest_count = std::numeric_limits<std::uint32_t>::max();
};

/// The task's solutions, each times its weight; or nothing if a cell may have overflowed. After a
/// stop the number means nothing.
std::optional<std::uint64_t> count_in_tables(const Plan& plan, const Task& task,
                                             Workspace& workspace, const std::stop_token& stop);

/// The same, but a task that may have overflowed is counted again in 64 bits, by `recount`.
std::uint64_t count(const Plan& plan, const Task& task, Workspace& workspace,
                    const std::stop_token& stop);

}  // namespace boardbench::queens::parity

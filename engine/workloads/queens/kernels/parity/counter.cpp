#include "workloads/queens/kernels/parity/counter.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "workloads/queens/kernels/parity/choices.hpp"
#include "workloads/queens/kernels/parity/limits.hpp"
#include "workloads/queens/kernels/parity/recount.hpp"

namespace boardbench::queens::parity {
namespace {

// Queens that move sideways together still fit. So only the counts of columns that touch the left
// edge are matched, and the others are copied. A set is anchored if it has the first column of its
// parity, or is empty, and is otherwise movable.
enum Kind { anchored, movable };

Kind kind_of(Lines set) { return set == 0 || (set & 1) != 0 ? anchored : movable; }

/// The labels of each kind, which lie together.
struct Parts {
  std::array<ColumnSets, 2> sets;
  std::array<std::size_t, 2> first_label{};

  explicit Parts(std::span<const Lines> by_label) {
    Kind kind = anchored;
    for (std::size_t label = 0; label < by_label.size(); ++label) {
      if (by_label[label] != unwanted) kind = kind_of(by_label[label]);
      if (sets[kind].empty()) first_label[kind] = label;
      sets[kind].push_back(by_label[label]);
    }
  }

  /// Leaves out the sets for whose labels `is_wanted` is false.
  void keep_if(auto is_wanted) {
    for (const Kind kind : {anchored, movable}) {
      for (std::size_t label = first_label[kind]; Lines & set : sets[kind]) {
        if (!is_wanted(label++)) set = unwanted;
      }
    }
  }
};

/// One colour's lists and table within a task.
///
/// On an even board the table has two halves. The queries' columns are the even ones in the first
/// and the odd ones in the second, which counts in place of the mirror image of those columns. One
/// step to the left then leads from either half to the other. An odd board has only the first half,
/// and steps of two columns.
class Colour {
 public:
  /// `widest_rows` are those of the task that leave its queens the most room.
  Colour(const Plan& plan, std::span<const Lines> query_sets, std::span<const Lines> lane_sets,
         Moments widest_rows, ColourSpace& space, Workspace& workspace)
      : plan_(plan),
        queens_(widest_rows.count),
        lane_labels_(lane_sets.size()),
        query_parts_(query_sets),
        lane_parts_(lane_sets),
        table_(space.table),
        queries_(space.queries),
        lanes_(space.lanes),
        workspace_(workspace) {
    table_.reshape(plan.column_parities() * lane_labels_, query_sets.size());
    plan_copies(query_sets, lane_sets);
    drop_crowded_columns(query_sets, lane_sets, widest_rows);
  }

  /// Keeps the last task's lists where this task has the same columns, and rows of the same
  /// necklace. `first` is the task's first choice of rows, which stands for the necklaces.
  void reuse_lists(const Rows& first) {
    queries_.prepare({plan_.board_size(), queens_, first.queries, query_parts_.sets});
    lanes_.prepare({plan_.board_size(), queens_, first.lanes, lane_parts_.sets});
  }

  [[nodiscard]] int queens() const { return queens_; }
  [[nodiscard]] bool may_have_overflowed() const { return may_have_overflowed_; }

  /// False if these rows have no placement on any of the task's columns.
  [[nodiscard]] bool has_room(const Rows& rows) const {
    return rows.moments().spread() + widest_columns_ >= least_spread(queens_);
  }

  const Table& table_for(const Rows& rows, const std::stop_token& stop) {
    const Quarter queries = quarter(rows.queries, plan_.even());
    const Quarter lanes = quarter(rows.lanes, plan_.odd());
    const int down = 2 * (top(rows.queries) + queries.middle_row()) + rows.query_parity -
                     2 * (top(rows.lanes) + lanes.middle_row()) - (1 - rows.query_parity);
    const std::tuple shape(queries.rows, lanes.rows, down);
    if (shape != shape_) fill_table(queries_on(queries, stop), lanes_on(lanes, stop), down, stop);
    shape_ = shape;
    return table_;
  }

 private:
  /// The movable cells of a row are those of `source` whose sets lack the last column.
  struct Copy {
    std::size_t row = 0;
    std::size_t source = 0;
  };

  static int top(Lines rows) { return rows == 0 ? 0 : lowest(rows); }

  [[nodiscard]] Quarter quarter(Lines rows, const Necklaces& columns) const {
    return {rows >> top(rows), columns.length(), plan_.board_size() / 4};
  }

  void plan_copies(std::span<const Lines> query_sets, std::span<const Lines> lane_sets) {
    for (const Lines set : query_sets) {
      can_move_right_.push_back(set != 0 && 2 * std::uint64_t{set} < line(plan_.even().length()));
    }
    std::map<Lines, std::size_t> labels;  // A set comes after itself moved to the left.
    for (std::size_t label = 0; label < lane_labels_; ++label) labels[lane_sets[label]] = label;
    for (const auto& [set, label] : labels) {
      if (plan_.is_even()) {
        if (kind_of(set) == movable) table_.alias(lane_labels_ + label, labels.at(set / 2));
        copies_.push_back({label, lane_labels_ + label});
      } else if (kind_of(set) == movable) {
        copies_.push_back({label, labels.at(set / 2)});
      }
    }
  }

  /// Leaves out the sets of columns that have no room for the queens, whatever the task pairs them
  /// with. Only a colour with sparse lanes has enough of those to repay the search.
  void drop_crowded_columns(std::span<const Lines> query_sets, std::span<const Lines> lane_sets,
                            Moments widest_rows) {
    widest_columns_ = greatest_spread(plan_.board_size(), queens_);
    if (density_of(plan_.board_size(), queens_) == Density::dense) return;
    std::vector<int> by_query(query_sets.size());
    std::vector<int> by_lane(lane_sets.size());
    for (int parity = 0; parity < plan_.column_parities(); ++parity) {
      std::vector<Moments> lanes;
      for (const Lines set : lane_sets) lanes.push_back(Moments::of(set, 1 - parity));
      for (std::size_t query = 0; query < query_sets.size(); ++query) {
        if (query_sets[query] == unwanted) continue;
        const Moments moments = Moments::of(query_sets[query], parity);
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
          const int spread = (moments + lanes[lane]).spread();
          by_query[query] = std::max(by_query[query], spread);
          by_lane[lane] = std::max(by_lane[lane], spread);
        }
      }
    }
    widest_columns_ = std::ranges::max(by_lane);
    const int needed = least_spread(queens_) - widest_rows.spread();
    query_parts_.keep_if([&](std::size_t label) { return by_query[label] >= needed; });
    lane_parts_.keep_if([&](std::size_t label) { return by_lane[label] >= needed; });
  }

  const std::vector<Queries>& queries_on(const Quarter& quarter, const std::stop_token& stop) {
    std::vector<Queries>& lists = queries_.by_rows[quarter.rows];
    if (lists.empty()) {
      lists = workspace_.list.queries(quarter, query_parts_.sets, workspace_.listing_space, stop);
    }
    return lists;
  }

  const std::vector<Lanes>& lanes_on(const Quarter& quarter, const std::stop_token& stop) {
    std::vector<Lanes>& lists = lanes_.by_rows[quarter.rows];
    if (lists.empty()) {
      const Density density = density_of(plan_.board_size(), queens_);
      lists =
          workspace_.list.lanes(quarter, lane_parts_.sets, density, workspace_.listing_space, stop);
    }
    return lists;
  }

  void fill_table(std::span<const Queries> queries, std::span<const Lanes> lanes, int down,
                  const std::stop_token& stop) {
    const auto match = [&](Kind lane_kind, int half, bool with_movable_queries) {
      std::uint32_t* const row = table_[half * lane_labels_ + lane_parts_.first_label[lane_kind]];
      const auto target = [&](Kind kind) {
        return Target{&queries[kind], row + query_parts_.first_label[kind], table_.columns()};
      };
      const std::array targets{target(anchored), target(movable)};
      const std::uint64_t sum =
          workspace_.match(std::span(targets).first(with_movable_queries ? 2 : 1), lanes[lane_kind],
                           {down, 2 * half - 1}, workspace_.matching_space, stop);
      may_have_overflowed_ = may_have_overflowed_ || sum > workspace_.largest_count;
    };
    match(movable, 0, false);
    if (plan_.is_even()) match(anchored, 0, false);
    match(anchored, plan_.column_parities() - 1, true);
    for (const auto& [row, source] : copies_) {
      const std::span cells(table_[row] + query_parts_.first_label[movable],
                            query_parts_.sets[movable].size());
      workspace_.routines.copy_chosen(table_[source], can_move_right_, cells);
    }
  }

  const Plan& plan_;
  int queens_;
  std::size_t lane_labels_;
  Parts query_parts_;
  Parts lane_parts_;
  std::vector<Copy> copies_;
  std::vector<std::uint32_t> can_move_right_;  ///< For each of the queries' labels.
  int widest_columns_ = 0;                     ///< No columns of the task have a larger spread.
  std::optional<std::tuple<Lines, Lines, int>> shape_;  ///< Of the rows that the table is for.
  bool may_have_overflowed_ = false;
  Table& table_;
  Shelf<Queries>& queries_;
  Shelf<Lanes>& lanes_;
  Workspace& workspace_;
};

/// Rows of one necklace share their weights, and a label that only pads has none.
void fill_weights(const Plan& plan, const Task& task, const Labels& even, const Labels& odd,
                  Table& weights) {
  weights.reshape(plan.column_parities() * odd.necklaces.size(), even.necklaces.size());
  std::map<int, std::size_t> first_rows;
  for (std::size_t row = 0; row < weights.rows(); ++row) {
    const int necklace = odd.necklaces[row % odd.necklaces.size()];
    const auto [first, is_new] = first_rows.try_emplace(necklace, row);
    weights.alias(row, first->second);
    if (!is_new) continue;
    std::vector<int> by_necklace;
    by_necklace.reserve(task.even_columns.size());
    for (const int number : task.even_columns) {
      by_necklace.push_back(plan.weight(task.rows, {number, task.odd_columns[necklace]}));
    }
    for (std::size_t label = 0; label < weights.columns(); ++label) {
      weights[row][label] = even.black[label] == unwanted ? 0 : by_necklace[even.necklaces[label]];
    }
  }
}

Moments widest(std::span<const RowChoice> choices, Rows RowChoice::*colour) {
  const auto spread = [&](const RowChoice& choice) { return (choice.*colour).moments().spread(); };
  return (std::ranges::max(choices, {}, spread).*colour).moments();
}

}  // namespace

// No product overflows. The colour with fewer queens has at most 14, so its count is at most 7! 7!,
// and that times a weight of 16 fits in 32 bits. Dense lanes are for at most 14 queens too. Sparse
// ones report the sum of their counts.
std::optional<std::uint64_t> count_in_tables(const Plan& plan, const Task& task,
                                             Workspace& workspace, const std::stop_token& stop) {
  if (task.even_columns.empty()) return 0;
  const std::vector<RowChoice> choices = row_choices(plan, task.rows);
  const Labels even(plan.even(), task.even_columns, Table::step);
  const Labels odd(plan.odd(), task.odd_columns, 1);
  fill_weights(plan, task, even, odd, workspace.weights);
  Colour black(plan, even.black, odd.black, widest(choices, &RowChoice::black), workspace.black,
               workspace);
  Colour white(plan, even.white, odd.white, widest(choices, &RowChoice::white), workspace.white,
               workspace);
  black.reuse_lists(choices.front().black);
  white.reuse_lists(choices.front().white);

  std::uint64_t sum = 0;
  for (const RowChoice& choice : choices) {
    if (stop.stop_requested()) break;
    if (!black.has_room(choice.black) || !white.has_room(choice.white)) continue;
    const Table* heavy = &black.table_for(choice.black, stop);
    const Table* light = &white.table_for(choice.white, stop);
    if (black.queens() < white.queens()) std::swap(heavy, light);
    sum += choice.images * workspace.routines.multiply(*heavy, *light, workspace.weights);
  }
  if (stop.stop_requested()) {  // Some lists may be incomplete.
    workspace.black = {};
    workspace.white = {};
  }
  if (black.may_have_overflowed() || white.may_have_overflowed()) return std::nullopt;
  return sum / plan.column_parities();
}

std::uint64_t count(const Plan& plan, const Task& task, Workspace& workspace,
                    const std::stop_token& stop) {
  const auto solutions = count_in_tables(plan, task, workspace, stop);
  return solutions ? *solutions : recount(plan, task, stop);
}

}  // namespace boardbench::queens::parity

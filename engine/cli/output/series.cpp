#include "cli/output/series.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <string>

#include "analysis/summary.hpp"
#include "analysis/tables.hpp"
#include "cli/output/cells.hpp"
#include "cli/output/fit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

using analysis::Entrant;
using analysis::SummaryRow;

const Words standing_columns{"place", "ratio", "ratio_low", "ratio_high", "verdict"};
const Words usual_figures{"runs",           "median_s",   "mean_s",          "speedup",
                          "scaled_speedup", "efficiency", "weak_efficiency", "nodes_per_s",
                          "relative"};
const Words factors{"efficiency",  "weak_efficiency", "load_balance", "scheduling_efficiency",
                    "utilisation", "core_share",      "cpu_scaling",  "work_scaling"};

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Keeps the entrants that have the highest value.
void keep_highest(std::vector<Entrant>& entrants, const auto& value_of) {
  const auto highest = value_of(std::ranges::max(entrants, {}, value_of));
  std::erase_if(entrants, [&](const Entrant& entrant) { return value_of(entrant) != highest; });
}

/// Cuts a long table down to its largest size, then to its most workers, then to its first rows.
void shorten(std::vector<Entrant>& entrants) {
  constexpr std::size_t most_rows = 16;
  if (entrants.size() > most_rows) {
    keep_highest(entrants, [](const Entrant& entrant) { return entrant.job().size; });
  }
  if (entrants.size() > most_rows) {
    keep_highest(entrants, [](const Entrant& entrant) { return entrant.first().workers(); });
  }
  if (entrants.size() > most_rows) entrants.resize(most_rows);
}

/// All that `--columns` can name.
Columns known_columns(const Workload& workload) {
  Columns columns = workload.listed_columns;
  for (const Columns& more : {analysis::summary_table().columns,
                              pick(analysis::ranking_table().columns, standing_columns),
                              workload.run_columns, workload.job_columns}) {
    std::ranges::copy_if(more, std::back_inserter(columns), [&](const Column& column) {
      return std::ranges::count(columns, column.name, &Column::name) == 0;
    });
  }
  return columns;
}

/// Those that tell rows apart. A label has a prefix, since it may share its name with a result.
Columns identity_columns(const Workload& workload, const std::set<std::string>& labelled) {
  Columns labels = workload.job_columns;
  for (const std::string& name : labelled) {
    if (name != "method" && pick(labels, {name}).empty()) labels.push_back({name, Type::text});
  }
  Columns columns{{"size"},
                  {.name = "method", .type = Type::text, .heading = workload.method_noun}};
  for (Column label : labels) {
    label.heading = heading_of(label);
    label.name = label_column(label.name);
    columns.push_back(label);
  }
  std::ranges::copy(setting_columns(), std::back_inserter(columns));
  return columns;
}

Words all_figures(const Workload& workload) {
  return names_in(workload.listed_columns) +
         Words{"runs",        "timeouts", "median_s",       "mean_s",          "nodes",
               "nodes_per_s", "speedup",  "scaled_speedup", "speedup_ceiling", "karp_flatt"} +
         factors + Words{"lost_to", "relative", "place", "ratio", "verdict"};
}

}  // namespace

SeriesTables::SeriesTables(const analysis::Summary& summary, const plan::History& history,
                           const std::vector<analysis::Ranking>& rankings)
    : summary_(summary), history_(history) {
  for (const Entrant& entrant : entrants_of(summary)) {
    const Workload* workload = entrant.job().place.workload;
    auto group = std::ranges::find(groups_, workload, &Group::workload);
    (group != groups_.end() ? *group : groups_.emplace_back(Group{workload}))
        .entrants.push_back(entrant);
  }
  for (const analysis::Ranking& ranking : rankings) {
    for (const analysis::Standing& standing : ranking.standings) {
      const Row cells = ranking_row(ranking, standing);
      for (const std::string& name : standing_columns) {
        standings_[&standing.entrant.first()].cells[name] = cells.at(name);
      }
    }
  }
}

Row SeriesTables::standing_cells(const SummaryRow& row) const {
  return standings_.contains(&row) ? standings_.at(&row) : Row{};
}

Listing SeriesTables::listing_of(const Group& group, const Words& figures) const {
  std::set<const SummaryRow*> baselines;
  for (const SummaryRow& row : summary_) {
    if (row.first_method != &row) baselines.insert(row.first_method);
  }
  Listing listing;
  std::set<std::string> labelled;
  std::set<std::string> results;
  for (const Entrant& entrant : group.entrants) {
    std::vector<Row> seeds;
    for (const SummaryRow* row : entrant.rows) {
      Row& cells = seeds.emplace_back(cells_for_people(*row, history_) + standing_cells(*row));
      if (row->first_method == row) {
        cells += {{"relative", only_if(baselines.contains(row), 1)}, {"relative_low", Cell()}};
      }
      for (const auto& [name, cell] : row->job().label_cells.cells) labelled.insert(name);
      for (const auto& [name, cell] : named_results(*row).cells) results.insert(name);
    }
    if (seeds.size() > 1) listing.title = "Medians over the seeds";
    listing.rows.push_back(seeds.size() > 1 ? pooled(seeds) : seeds.front());
    listing.rows.back() += {{"note", note_on(entrant)}};
  }
  listing.columns = identity_columns(*group.workload, labelled);
  listing.columns.push_back({"seeds"});
  const bool has_times = std::ranges::count(figures, "median_s") > 0;
  for (const std::string& name : has_times ? results : std::set<std::string>{}) {
    listing.columns.push_back({.name = result_column(name), .type = Type::figure, .heading = name});
  }
  for (const Column& column : pick(known_columns(*group.workload), figures)) {
    if (std::ranges::count(listing.columns, column.name, &Column::name) == 0)
      listing.columns.push_back(column);
  }
  listing.columns.push_back({"note", Type::text});
  hide_usual_settings(listing);
  return listing;
}

Listing SeriesTables::times_of(const Group& group) const {
  const Words listed = names_in(group.workload->listed_columns);
  const Words identity = names_in(identity_columns(*group.workload, {}));
  Listing times = listing_of(group, listed + usual_figures);
  for (Row& row : times.rows) row += {{"efficiency_low", Cell()}, {"weak_efficiency_low", Cell()}};
  add_intervals(times);
  const Words later_listed(listed.rbegin(), listed.rend() - (listed.empty() ? 0 : 1));
  fit(times, identity + listed + Words{"runs"},
      Words{"runs", "efficiency", "weak_efficiency", interval_column("relative")} + later_listed +
          Words{interval_column("median_s"), "relative", interval_column("speedup"),
                interval_column("scaled_speedup"), "nodes_per_s", "isa", "mean_s"});
  return times;
}

Listing SeriesTables::factors_of(const Group& group) const {
  Group parallel{group.workload};
  for (const Entrant& entrant : group.entrants) {
    const SummaryRow& row = entrant.first();
    if (row.workers() > 1 && row.scaling.work_scaling) parallel.entrants.push_back(entrant);
  }
  if (parallel.entrants.empty()) return {};
  Listing losses = listing_of(parallel, factors);
  losses.title = "Efficiency and its factors";
  for (Row& row : losses.rows) {
    if (!row.at("scheduling_efficiency").empty()) row += {{"utilisation", Cell()}};
    if (!row.at("utilisation").empty() && !row.at("core_share").empty()) {
      losses.title = "Efficiency and its factors (the utilisation includes the core share)";
    }
    if (!row.at("cpu_scaling").empty()) row += {{"work_scaling", Cell()}};
  }
  const Words identity = names_in(identity_columns(*group.workload, {}));
  Listing with_intervals = losses;
  add_intervals(with_intervals);
  if (fit(with_intervals, identity, {"isa"})) return with_intervals;
  fit(losses, identity, {"isa"});
  return losses;
}

std::vector<Listing> SeriesTables::usual(Length length) const {
  constexpr std::size_t rows_on_a_screen = 40;
  std::vector<Group> groups = groups_;
  std::size_t all_rows = 0;
  for (Group& group : groups) {
    // A set of problems is shown by its ranking.
    std::erase_if(group.entrants, [](const Entrant& one) { return !one.job().problem.empty(); });
    all_rows += group.entrants.size();
  }
  const bool is_too_long = length == Length::brief && all_rows > rows_on_a_screen;

  std::vector<Listing> listings;
  for (Group& group : groups) {
    const std::size_t rows = group.entrants.size();
    if (rows == 0) continue;
    if (is_too_long) shorten(group.entrants);
    Listing& times = listings.emplace_back(times_of(group));
    if (group.entrants.size() < rows) {
      times.title += fmt::format("{}{} of {} rows; --format markdown or csv prints them all",
                                 times.title.empty() ? "" : ": ", group.entrants.size(), rows);
    }
    if (is_too_long) continue;
    if (Listing losses = factors_of(group); !losses.rows.empty()) listings.push_back(losses);
  }
  return listings;
}

std::vector<Listing> SeriesTables::with(const Words& asked) const {
  std::vector<Listing> listings;
  for (const Group& pooled_group : groups_) {
    Group group{pooled_group.workload};
    for (const SummaryRow& row : summary_) {
      if (row.job().place.workload == group.workload) group.entrants.push_back({{&row}});
    }
    const bool wants_all = std::ranges::count(asked, "all") > 0;
    Listing& listing =
        listings.emplace_back(listing_of(group, wants_all ? all_figures(*group.workload) : asked));
    add_intervals(listing);
    fit(listing, names_in(identity_columns(*group.workload, {})), {});
  }
  return listings;
}

Listing SeriesTables::for_programs(const Words& asked) const {
  Listing listing{analysis::summary_table().columns};
  const auto add = [&](const Column& column) {
    if (std::ranges::count(listing.columns, column.name, &Column::name) == 0)
      listing.columns.push_back(column);
  };
  for (const Group& group : groups_) {
    std::ranges::for_each(combine({group.workload->run_columns, group.workload->job_columns}), add);
  }
  for (Column column : pick(analysis::ranking_table().columns, standing_columns)) {
    column.since = 3;
    add(column);
  }
  const Columns own = listing.columns;
  for (const SummaryRow& row : summary_) {
    Row& cells = listing.rows.emplace_back(cells_for_programs(row) + standing_cells(row));
    for (const auto& [prefix, named] :
         {std::pair("param_", row.job().user_params), std::pair("result_", named_results(row))}) {
      for (const auto& [name, cell] : named.cells) {
        const std::string column = pick(own, {name}).empty() ? name : prefix + name;
        add({.name = column, .since = 3});
        cells.cells[column] = cell;
      }
    }
    // Without these, the rows of a program's seeds could not be told apart.
    for (const auto& [name, cell] : row.job().label_cells.cells) {
      if (cell.empty() || !pick(own, {name}).empty()) continue;
      add({.name = name, .since = 4});
      cells.cells[name] = cell;
    }
  }
  // A column keeps the place in which it was released. This listing dates from format 2.
  std::ranges::stable_sort(listing.columns, {},
                           [](const Column& column) { return std::max(column.since, 2); });
  if (!asked.empty() && std::ranges::count(asked, "all") == 0)
    listing.columns = pick(listing.columns, asked);
  return listing;
}

void check_columns(const Words& asked, const plan::Request& request) {
  if (asked.empty()) return;
  const Workloads workloads = request.workloads;
  std::set<std::string> known{"all", "problem"};
  for (const plan::Block& block : request.blocks) {
    for (const Option& option : block.workload->options) {
      if (option.kind != Kind::named) continue;
      for (const std::string& word : block.values.given<Words>(option.name).value_or(Words{})) {
        known.insert(word.substr(0, word.find('=')));
      }
    }
  }
  for (const Workload* workload : workloads) {
    for (const Column& column : known_columns(*workload)) known.insert(column.name);
  }
  for (const std::string& name : asked) {
    if (known.contains(name)) continue;
    throw InputError("--columns: there is no column {}; give all, or any of {}", excerpt(name),
                     fmt::join(all_figures(*workloads.front()), ", "));
  }
}

}  // namespace boardbench::cli

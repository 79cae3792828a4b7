// The tables that have a row for each series.
#pragma once

#include <vector>

#include "analysis/ranking.hpp"
#include "cli/output/listing.hpp"
#include "core/workload.hpp"

namespace boardbench::cli {

/// A brief table leaves out rows where all of them would not fit on a screen.
enum class Length { brief, whole };

class SeriesTables {
 public:
  SeriesTables(const analysis::Summary& summary, const plan::History& history,
               const std::vector<analysis::Ranking>& rankings);

  /// For each workload its times, and where its efficiency went, with a row for each setting.
  [[nodiscard]] std::vector<Listing> usual(Length length) const;
  /// For each workload, a row for each series, with what tells it apart and then these columns;
  /// `all` stands for all.
  [[nodiscard]] std::vector<Listing> with(const Words& asked) const;
  /// Just the columns that are asked for; or else the summary's, the answers and the parameters.
  [[nodiscard]] Listing for_programs(const Words& asked) const;

 private:
  struct Group {
    const Workload* workload = nullptr;
    std::vector<analysis::Entrant> entrants{};  ///< A row each.
  };

  [[nodiscard]] Listing listing_of(const Group& group, const Words& figures) const;
  [[nodiscard]] Listing times_of(const Group& group) const;
  /// The factors of efficiency. It has no rows if nothing ran on several workers.
  [[nodiscard]] Listing factors_of(const Group& group) const;
  [[nodiscard]] Row standing_cells(const analysis::SummaryRow& row) const;

  const analysis::Summary& summary_;
  const plan::History& history_;
  std::vector<Group> groups_;
  std::map<const analysis::SummaryRow*, Row> standings_;
};

/// Throws InputError for a name in `--columns` that is no column, param or metric.
void check_columns(const Words& asked, const plan::Request& request);

}  // namespace boardbench::cli

#include "cli/output/results.hpp"

#include <algorithm>
#include <map>

#include "cli/output/json.hpp"
#include "cli/output/notes.hpp"
#include "cli/output/rankings.hpp"
#include "cli/output/series.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/log.hpp"

namespace boardbench::cli {
namespace {

/// For a listing whose columns were chosen, and may lack the marks.
void warn_of_doubts(const analysis::Summary& summary) {
  std::map<std::string, int> counts;
  for (const analysis::SummaryRow& row : summary) {
    for (const std::string& doubt : row.doubts()) ++counts[doubt];
  }
  for (const auto& [doubt, count] : counts) {
    log::warn_even_if_quiet(
        fmt::format("{} of the {} series are marked \"{}\"", count, summary.size(), doubt));
  }
}

}  // namespace

void print_results(const analysis::Conclusions& conclusions, const plan::History& history,
                   const Arguments& arguments) {
  const Format format = arguments.format();
  const Words asked = arguments.columns();
  const analysis::Summary& summary = conclusions.summary;
  const std::vector<analysis::Ranking>& rankings = conclusions.rankings;
  const SeriesTables tables(summary, history, rankings);
  if (is_for_people(format)) {
    const Length length = format == Format::table ? Length::brief : Length::whole;
    std::vector<Listing> listings = asked.empty() ? tables.usual(length) : tables.with(asked);
    if (std::ranges::count(asked, "ratio") == 0) {
      std::ranges::move(list_rankings(rankings), std::back_inserter(listings));
    }
    for (const Listing& listing : listings) {
      print((&listing == listings.data() ? "" : "\n") + render(listing, format));
    }
  } else {
    print(format == Format::csv ? render(tables.for_programs(asked), format)
                                : as_benchmark_json(summary));
  }
  if (format == Format::csv && !asked.empty()) warn_of_doubts(summary);
  print_notes(notes_on(conclusions, format), format);
}

}  // namespace boardbench::cli

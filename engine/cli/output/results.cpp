#include "cli/output/results.hpp"

#include <algorithm>

#include "cli/output/json.hpp"
#include "cli/output/notes.hpp"
#include "cli/output/rankings.hpp"
#include "cli/output/series.hpp"
#include "cli/output/terminal.hpp"

namespace boardbench::cli {

void print_results(const analysis::Conclusions& conclusions, const plan::History& history,
                   const Arguments& arguments) {
  const Format format = arguments.format();
  const Words asked = arguments.columns();
  const analysis::Summary& summary = conclusions.summary;
  const std::vector<analysis::Ranking>& rankings = conclusions.rankings;
  const SeriesTables tables(summary, history, rankings);
  if (is_for_people(format)) {
    std::vector<Listing> listings = asked.empty() ? tables.usual() : tables.with(asked);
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
  print_notes(notes_on(conclusions, format), format);
}

}  // namespace boardbench::cli

#include "cli/results/results.hpp"

#include <algorithm>

#include "cli/json.hpp"
#include "cli/results/notes.hpp"
#include "cli/results/rankings.hpp"
#include "cli/results/series.hpp"
#include "cli/terminal.hpp"

namespace boardbench::cli {

void print_results(const store::Summary& summary, const store::History& history,
                   const Arguments& arguments) {
  const Format format = arguments.format();
  const Words asked = arguments.columns();
  const std::vector<store::Ranking> rankings = rank(summary);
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
  print_notes(notes_on(summary, history, rankings, format), format);
}

}  // namespace boardbench::cli

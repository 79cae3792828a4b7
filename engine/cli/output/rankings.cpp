#include "cli/output/rankings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/tables.hpp"
#include "cli/output/fit.hpp"

namespace boardbench::cli {
namespace {

using analysis::Ranking;
using analysis::Standing;

/// With no verdict, and one first method for all, it says no more than `relative` does.
bool repeats_the_summary(const Ranking& ranking) {
  return std::ranges::all_of(ranking.standings, [&](const Standing& standing) {
    return standing.verdict == analysis::Verdict::undecided && standing.entrant.rows.size() == 1 &&
           standing.entrant.first().first_method == ranking.sample().first_method &&
           !ranking.is_named;
  });
}

std::string title_of(const Ranking& ranking) {
  const analysis::SummaryRow& row = ranking.sample();
  const int threads = row.setting.threads;
  std::string title = fmt::format("Ranking of {}, on {} thread{}", row.job().question, threads,
                                  threads == 1 ? "" : "s");
  if (row.setting.ranks > 1) title += fmt::format(" of {} ranks", row.setting.ranks);
  if (row.platform > 1) title += fmt::format(" of platform {}", row.platform);
  return title;
}

Listing list_ranking(const Ranking& ranking) {
  std::map<std::optional<int>, int> sharing;
  for (const Standing& standing : ranking.standings) ++sharing[standing.place];
  Listing listing{pick(analysis::ranking_table().columns, {"place", "method", "setting", "seeds",
                                                           "time_s", "ratio", "verdict", "reason"}),
                  {},
                  title_of(ranking)};
  listing.columns.front().type = Type::text;
  for (const Standing& standing : ranking.standings) {
    Row& row = listing.rows.emplace_back(ranking_row(ranking, standing));
    if (standing.place && sharing[standing.place] > 1)
      row += {{"place", fmt::format("{}=", *standing.place)}};
    if (standing.lacks_replicates) row += {{"reason", Cell()}};  // A note says it once.
    if (standing.entrant.rows.size() == 1) row += {{"seeds", Cell()}};
  }
  add_intervals(listing);
  fit(listing, {}, {"seeds", "time_s"});
  return listing;
}

}  // namespace

std::vector<Listing> list_rankings(const std::vector<Ranking>& rankings) {
  constexpr std::ptrdiff_t few = 4;
  const auto is_contest = [](const Ranking& ranking) {
    const analysis::Verdict last = ranking.standings.back().verdict;
    return ranking.standings.size() > 1 &&
           (ranking.baseline != nullptr || last == analysis::Verdict::disqualified);
  };
  const bool are_many = std::ranges::count_if(rankings, is_contest) > few;
  std::vector<Listing> listings;
  for (const Ranking& ranking : rankings) {
    if (!is_contest(ranking) || (are_many && repeats_the_summary(ranking))) continue;
    listings.push_back(list_ranking(ranking));
  }
  return listings;
}

}  // namespace boardbench::cli

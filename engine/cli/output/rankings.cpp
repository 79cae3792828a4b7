#include "cli/output/rankings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/problem_sets.hpp"
#include "analysis/tables.hpp"
#include "cli/output/fit.hpp"

namespace boardbench::cli {
namespace {

using analysis::Ranking;
using analysis::Standing;
using Rankings = std::vector<const Ranking*>;

constexpr std::string_view the_rest = "For all, see ranking.csv or --columns ratio.";

/// The rankings that have something to tell. A set speaks for its problems.
Rankings contests_in(const std::vector<Ranking>& rankings) {
  Rankings contests;
  for (const Ranking& ranking : rankings) {
    const bool has_outcome = ranking.baseline != nullptr ||
                             ranking.standings.back().verdict == analysis::Verdict::disqualified;
    const bool is_contest = ranking.standings.size() > 1 && has_outcome;
    if (ranking.is_within_set()) continue;
    if (is_contest || ranking.is_of_set() || !ranking.dispute.empty()) contests.push_back(&ranking);
  }
  return contests;
}

/// Each workload's rankings at its largest size, and any whose answers differ. If those are still
/// many, the disputed ones stay, and then those with the most workers.
Rankings main_rankings(Rankings rankings) {
  constexpr std::size_t most = 4;
  const auto job_of = [](const Ranking* ranking) -> const Job& {
    const auto first = [](const Standing& one) { return one.entrant.first().number; };
    return std::ranges::min_element(ranking->standings, {}, first)->entrant.job();
  };
  std::map<const Workload*, std::optional<int>> largest;
  for (const Ranking* ranking : rankings) {
    std::optional<int>& size = largest[job_of(ranking).place.workload];
    size = std::max(size, job_of(ranking).size);
  }
  std::erase_if(rankings, [&](const Ranking* ranking) {
    const Job& job = job_of(ranking);
    return job.size < largest[job.place.workload] && ranking->dispute.empty();
  });
  std::ranges::stable_sort(rankings, std::greater{}, [](const Ranking* ranking) {
    const analysis::SummaryRow& row = ranking->sample();
    return std::tuple(!ranking->dispute.empty(), !row.is_oversubscribed(), row.workers());
  });
  rankings.resize(std::min(most, rankings.size()));
  std::ranges::sort(rankings);  // They point into one list, which is in the plan's order.
  return rankings;
}

std::string title_of(const Ranking& ranking) {
  const analysis::SummaryRow& row = ranking.sample();
  const int threads = row.setting.threads;
  std::string title = fmt::format("Ranking of {}, on {} thread{}", ranking.question(), threads,
                                  threads == 1 ? "" : "s");
  if (row.setting.ranks > 1) title += fmt::format(" of {} ranks", row.setting.ranks);
  if (row.platform > 1) title += fmt::format(" of platform {}", row.platform);
  return title;
}

Listing list_ranking(const Ranking& ranking) {
  std::map<std::optional<int>, int> sharing;
  for (const Standing& standing : ranking.standings) ++sharing[standing.place];
  Listing listing{pick(analysis::ranking_table().columns,
                       {"place", "method", "setting", "seeds", "problems", "solved", "par2_s",
                        "time_s", "ratio", "verdict", "reason", "caveat"}),
                  {},
                  title_of(ranking)};
  listing.columns.front().type = Type::text;
  listing.columns.push_back({"answer", Type::text});
  for (const Standing& standing : ranking.standings) {
    Row& row = listing.rows.emplace_back(ranking_row(ranking, standing));
    if (standing.place && sharing[standing.place] > 1) {
      row += {{"place", fmt::format("{}=", *standing.place)}};
      if (standing.verdict == analysis::Verdict::slower) row.cells.erase("reason");  // It is a tie.
    }
    // A note says these once.
    if (standing.lacks_replicates || standing.reason == ranking.dispute) row.cells.erase("reason");
    if (!ranking.dispute.empty()) {
      row += {{"answer", analysis::list_some(answers_of(standing.entrant.first()))}};
    }
    if (standing.entrant.seeds() == 1) row.cells.erase("seeds");
    if (!row.at("par2_s").empty()) row.cells.erase("time_s");
  }
  add_intervals(listing);
  fit(listing, {}, {"seeds", "time_s"});
  return listing;
}

/// Keeps the leaders, and those that have no place.
void shorten(Listing& listing) {
  constexpr std::ptrdiff_t most = 10;
  const auto unplaced =
      std::ranges::find_if(listing.rows, [](const Row& row) { return row.at("place").empty(); });
  const std::ptrdiff_t surplus = unplaced - listing.rows.begin() - most;
  if (surplus < 3) return;
  listing.rows.erase(unplaced - surplus, unplaced);
  if (!listing.caption.empty()) listing.caption += ' ';
  listing.caption += fmt::format("{} slower rows are left out. {}", surplus, the_rest);
}

/// Why a ratio need not be the quotient of the times beside it.
std::optional<std::string> explain_ratios(const Ranking& ranking) {
  const std::vector<Standing>& standings = ranking.standings;
  if (standings.size() < 2 || !standings[1].ratio) return std::nullopt;
  if (ranking.is_of_set()) {
    return "A ratio is the geometric mean over the problems, with a penalty for the unsolved.";
  }
  const auto replicates = replicates_between(standings[1].entrant, standings[0].entrant);
  return only_if<std::string>(
      replicates == analysis::Replicates::rounds && ranking.sample().samples.size() > 1,
      "Ratios are taken within rounds, so they need not equal the ratios of the times shown.");
}

Words notes_on(const Ranking& ranking) {
  Words notes;
  if (!ranking.dispute.empty()) {
    notes.emplace_back(
        "No verdict: the answers differ. If a param is meant to change the answer, name it with "
        "--question.");
  }
  if (!ranking.disputed.empty()) {
    notes.push_back(fmt::format("Left out, since the answers differ: {}.",
                                analysis::list_some(ranking.disputed)));
  }
  for (const Standing& standing : ranking.standings) {
    const Words crashes = ranking.is_of_set() ? crashes_of(standing.entrant) : Words{};
    if (crashes.empty()) continue;
    notes.push_back(fmt::format("{} crashed on {}; a crash counts as unsolved.",
                                standing.entrant.description(), analysis::list_some(crashes)));
  }
  if (const auto sentence = explain_ratios(ranking)) notes.push_back(*sentence);
  return notes;
}

}  // namespace

std::vector<Listing> list_rankings(const std::vector<Ranking>& rankings) {
  std::vector<Listing> listings;
  for (const Ranking* ranking : main_rankings(contests_in(rankings))) {
    shorten(listings.emplace_back(list_ranking(*ranking)));
  }
  return listings;
}

Words ranking_notes(const std::vector<Ranking>& rankings) {
  const Rankings contests = contests_in(rankings);
  const Rankings shown = main_rankings(contests);
  Words notes;
  for (const Ranking* ranking : shown) {
    for (const std::string& note : notes_on(*ranking)) {
      if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
  }
  if (shown.size() < contests.size()) {
    notes.push_back(
        fmt::format("Shown: {} of {} rankings. {}", shown.size(), contests.size(), the_rest));
  }
  return notes;
}

}  // namespace boardbench::cli

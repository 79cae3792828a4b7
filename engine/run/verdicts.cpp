#include "run/verdicts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace boardbench::run {
namespace {

using store::SummaryRow;

/// With an interval, a slow-down counts only if it is certain that there is one.
std::optional<std::string> find_regression(const SummaryRow& row, double percent) {
  if (row.status == Status::partial) return std::nullopt;
  if (row.status != Status::ok) {
    return fmt::format("its answer is wrong or missing ({})", name_of(row.status));
  }
  if (!row.time) return "it has no measured time";
  if (!row.relative) return fmt::format("it shares no round with {}", row.baseline->description());
  const stats::Estimate& relative = *row.relative;
  const double slower = 100 * (relative.value - 1);
  if (slower <= percent || (relative.interval && !relative.excludes(1))) return std::nullopt;
  return fmt::format("it is {:.1f}% slower than {}, which is more than {:g}%", slower,
                     row.baseline->job().description, percent);
}

struct Choice {
  const SummaryRow* row;
  stats::Rounds cost;  ///< Time for each result.
  double typical = 0;
};

std::optional<Choice> as_choice(const SummaryRow& row) {
  const auto results = row.time ? row.job().results_in(row.good_run()->tally) : 0;
  if (results == 0 || row.job().random_time) return std::nullopt;
  Choice choice{&row, row.times, row.time->value / static_cast<double>(results)};
  for (auto& [round, seconds] : choice.cost) seconds /= static_cast<double>(results);
  return choice;
}

/// The best was picked for looking best, so the chance of error is shared among its rivals, as in
/// Hsu's comparisons with the best.
std::string name_best(const std::vector<Choice>& choices) {
  const Choice& best = *std::ranges::min_element(choices, {}, &Choice::typical);
  const auto rivals = static_cast<double>(choices.size() - 1);
  const double tail = best.row->tail() * std::min(1.0, 2 / rivals);
  std::vector<std::string> ties;
  for (const Choice& other : choices) {
    if (&other == &best) continue;
    const auto ratio = stats::paired_ratio(other.cost, best.cost, tail);
    if (!ratio || !ratio->interval || ratio->interval->low <= 1) {
      ties.push_back(other.row->job().description);
    }
  }
  const int needed = stats::samples_needed(tail);
  const std::string advice = std::ssize(best.cost) < needed
                                 ? fmt::format(" Telling them apart takes {} rounds.", needed)
                                 : "";
  return fmt::format(
      "Best: {}. {}", best.row->description(),
      ties.empty() ? "Every other setting is slower."
                   : fmt::format("Cannot be told from it: {}.{}", fmt::join(ties, "; "), advice));
}

}  // namespace

std::vector<std::string> find_regressions(const store::Summary& summary) {
  std::vector<std::string> reasons;
  for (const SummaryRow& row : summary) {
    if (!row.series->fail_above) continue;
    if (const auto why = find_regression(row, *row.series->fail_above)) {
      reasons.push_back(fmt::format("--fail-above: {}: {}", row.description(), *why));
    }
  }
  return reasons;
}

std::vector<std::string> name_best_choices(const store::Summary& summary) {
  std::map<std::tuple<const SummaryRow*, std::string, Setting>, std::vector<Choice>> groups;
  for (const SummaryRow& row : summary) {
    if (const auto choice = as_choice(row)) {
      groups[{row.baseline, row.job().method, row.setting()}].push_back(*choice);
    }
  }
  std::vector<std::string> sentences;
  for (const auto& [key, choices] : groups) {
    const std::string& first = choices.front().row->job().description;
    const auto differs = [&](const Choice& other) { return other.row->job().description != first; };
    if (std::ranges::any_of(choices, differs)) sentences.push_back(name_best(choices));
  }
  return sentences;
}

std::optional<std::string> explain_missing_intervals(const store::Summary& summary) {
  for (const SummaryRow& row : summary) {
    const bool is_compared =
        (row.speedup && row.workers() > 1) || (row.relative && row.baseline != &row);
    if (row.time && !row.time->interval && (is_compared || row.times.size() > 1)) {
      return fmt::format("Too few rounds for a 95% interval: it takes {}; see --repeat.",
                         stats::samples_needed(row.tail()));
    }
  }
  return std::nullopt;
}

}  // namespace boardbench::run

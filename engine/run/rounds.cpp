#include "run/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace boardbench::run {
namespace {

bool is_precise(const store::SummaryRow& row) {
  if (!row.series->auto_repeat) return true;
  const auto is_narrow = [&](const std::optional<stats::Estimate>& estimate) {
    return !estimate || estimate->is_within(row.series->auto_repeat->precision);
  };
  // Ratios of random times have no interval to wait for.
  return is_narrow(row.time) &&
         (row.job().random_time || (is_narrow(row.speedup) && is_narrow(row.relative)));
}

double spent_s(const store::Summary& summary) {
  double seconds = 0;
  for (const store::SummaryRow& row : summary) {
    if (!row.series->auto_repeat) continue;
    for (const RunRecord* run : row.runs) seconds += run->wall_s;
  }
  return seconds;
}

/// The series with the largest budget, or null if none repeats automatically.
const plan::Series* most_patient(const store::Summary& summary) {
  const plan::Series* found = nullptr;
  for (const store::SummaryRow& row : summary) {
    const auto& rule = row.series->auto_repeat;
    if (rule && (found == nullptr || rule->budget_s > found->auto_repeat->budget_s)) {
      found = row.series;
    }
  }
  return found;
}

}  // namespace

bool is_precise(const store::Summary& summary) {
  return std::ranges::all_of(summary, [](const auto& row) { return is_precise(row); });
}

void decide_on_more_rounds(const Sweep& sweep, int round) {
  const store::History& history = sweep.store.history();
  const auto is_auto = [](const plan::Series& series) { return series.auto_repeat.has_value(); };
  if (history.last_round || std::ranges::none_of(sweep.plan.series, is_auto)) return;

  const store::Summary summary = store::summarise(sweep.plan, history);
  const plan::Series& series = *most_patient(summary);
  if (round >= plan::AutoRepeat::fewest_rounds && is_precise(summary)) {
    sweep.store.end_rounds(round, "precision");
  } else if (spent_s(summary) >= series.auto_repeat->budget_s || round >= series.repeats) {
    sweep.store.end_rounds(round, "budget");
  }
}

std::optional<std::string> explain_last_round(const store::Summary& summary,
                                              const store::History& history) {
  const plan::Series* series = most_patient(summary);
  if (!history.last_round || series == nullptr) return std::nullopt;
  const plan::AutoRepeat& rule = *series->auto_repeat;
  if (is_precise(summary)) {
    return fmt::format("Stopped after {} rounds: every interval is within the precision of {:g}%.",
                       *history.last_round, 100 * rule.precision);
  }
  return fmt::format(
      "Stopped after {} rounds: the budget of {:g} s or {} rounds ended before every interval was "
      "within {:g}%.",
      *history.last_round, rule.budget_s, series->repeats, 100 * rule.precision);
}

}  // namespace boardbench::run

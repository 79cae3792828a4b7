#include "analysis/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace boardbench::analysis {
namespace {

/// Ten rounds seldom prove a drift. So a hint of one asks for as many as will.
bool may_drift_unseen(const SummaryRow& row) {
  constexpr std::size_t rounds_that_tell = 30;
  return row.time && row.samples.size() < rounds_that_tell && autocorrelation(row.times()) > 0.1;
}

bool is_precise(const SummaryRow& row) {
  const auto is_narrow = [&](const std::optional<Estimate>& estimate) {
    return !estimate || estimate->is_within(row.series->auto_repeat->precision);
  };
  // Ratios of random times have no interval to wait for.
  return is_narrow(row.time) && (has_random_time(row.job()) ||
                                 (is_narrow(row.scaling.speedup) && is_narrow(row.relative)));
}

/// The rows that repeat automatically.
struct Survey {
  explicit Survey(const Summary& summary) {
    for (const SummaryRow& row : summary) {
      const auto& rule = row.series->auto_repeat;
      if (!rule) continue;
      if (patient == nullptr || rule->budget_s > patient->auto_repeat->budget_s)
        patient = row.series;
      for (const RunRecord* run : row.runs) spent_s += run->wall_s;
      ++(row.time ? timed : untimed);
      precise = precise && is_precise(row);
      may_drift = may_drift || may_drift_unseen(row);
    }
  }

  const plan::Series* patient = nullptr;  ///< The one with the largest budget.
  double spent_s = 0;
  int timed = 0;
  int untimed = 0;
  bool precise = true;
  bool may_drift = false;
};

}  // namespace

std::optional<Ending> find_ending(const Summary& summary, int round) {
  const Survey survey(summary);
  if (survey.patient == nullptr) return std::nullopt;
  const plan::AutoRepeat& rule = *survey.patient->auto_repeat;
  const bool has_enough = round >= plan::AutoRepeat::fewest_rounds;
  const bool is_spent = survey.spent_s >= rule.budget_s;
  const bool is_at_limit = is_spent || round >= survey.patient->repeats;
  const auto stopped = [&](const std::string& why) {
    const std::string rest =
        fmt::format(" {} of the settings could not be measured.", survey.untimed);
    return fmt::format("Stopped after {} rounds: {}.{}", round, why,
                       survey.timed > 0 && survey.untimed > 0 ? rest : "");
  };

  if (survey.timed == 0 && (has_enough || is_at_limit)) {
    return Ending{"no_time", stopped("nothing could be measured")};
  }
  if (has_enough && survey.precise && (!survey.may_drift || is_at_limit)) {
    return Ending{"precision",
                  stopped(fmt::format("every interval is within the precision of {:g}%",
                                      100 * rule.precision))};
  }
  if (!is_at_limit) return std::nullopt;
  const std::string limit = is_spent ? fmt::format("budget of {:g} s", rule.budget_s)
                                     : fmt::format("limit of {} rounds", survey.patient->repeats);
  return Ending{
      is_spent ? "budget" : "rounds",
      stopped(fmt::format("the {} ended before every interval was within {:g}%", limit,
                          100 * rule.precision)),
      fmt::format("--repeat auto reached its {} before its precision; raise {}--precision, "
                  "or quieten the machine",
                  limit, is_spent ? "--budget or " : "")};
}

bool drifts(const SummaryRow& row) {
  // Without drift the autocorrelation of n times has a deviation of about 1 / sqrt(n). A weak one
  // harms no interval, however certain it is.
  const auto rounds = static_cast<double>(row.samples.size());
  return row.series->auto_repeat && row.time &&
         autocorrelation(row.times()) > std::max(0.25, 1.8 / std::sqrt(rounds));
}

}  // namespace boardbench::analysis

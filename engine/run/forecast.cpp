#include "run/forecast.hpp"

#include <algorithm>

namespace boardbench::run {
namespace {

double time_for(std::uint64_t tasks, Pace pace) {
  return pace.seconds * static_cast<double>(tasks) / std::max(1.0, static_cast<double>(pace.tasks));
}

/// Neighbouring tasks are alike, and are run in up to 1,024 blocks. It takes 16 of those to tell.
bool has_settled(Pace pace, std::uint64_t tasks) {
  return pace.tasks >= std::max<std::uint64_t>(4, tasks / 64);
}

}  // namespace

RunProgress progress_of(Pace earlier, Pace present, std::uint64_t tasks, std::uint64_t under_way) {
  const Pace whole{earlier.tasks + present.tasks, earlier.seconds + present.seconds};
  const Pace pace = has_settled(present, tasks) ? present : whole;
  return {.share = static_cast<double>(whole.tasks) / std::max(1.0, static_cast<double>(tasks)),
          .elapsed_s = whole.seconds,
          .left_s = only_if(has_settled(pace, tasks), time_for(tasks - whole.tasks, pace)),
          .outlook_s = time_for(tasks, {std::min(whole.tasks + under_way, tasks), whole.seconds})};
}

bool is_long(const RunProgress& progress) {
  constexpr double soonest_s = 1;
  return progress.elapsed_s >= soonest_s && progress.outlook_s > long_run_s;
}

Forecast::Forecast(const plan::Plan& plan, const plan::History& history,
                   const std::vector<std::size_t>& runs_to_do)
    : plan_(plan), outlooks_(plan.series.size()) {
  for (const auto& [run, record] : history.runs) {
    if (!std::ranges::binary_search(runs_to_do, run)) {
      outlooks_[plan.runs[run].series].last_s = record.wall_s;
    }
  }
  for (const std::size_t run : runs_to_do) {
    const bool is_uncertain =
        plan.series_of(run).auto_repeat && plan.runs[run].repeat > plan::AutoRepeat::fewest_rounds;
    is_open_ended_ = is_open_ended_ || is_uncertain;
    if (!is_uncertain) ++outlooks_[plan.runs[run].series].runs_left;
  }
  for (const Outlook& outlook : outlooks_) count(outlook, 1);
}

void Forecast::count(const Outlook& outlook, int sign) {
  known_s_ += sign * outlook.runs_left * outlook.last_s.value_or(0);
  if (!outlook.last_s) unknown_runs_ += sign * outlook.runs_left;
}

void Forecast::learn(std::size_t run, double seconds) {
  Outlook& outlook = outlooks_[plan_.runs[run].series];
  count(outlook, -1);
  outlook = {std::max(0, outlook.runs_left - 1), seconds};
  count(outlook, 1);
}

TimeLeft Forecast::during(std::size_t run, const RunProgress& progress) const {
  const Outlook& outlook = outlooks_[plan_.runs[run].series];
  if (outlook.last_s || !progress.left_s) {
    return {known_s_ - std::min(progress.elapsed_s, outlook.last_s.value_or(0)),
            is_open_ended_ || unknown_runs_ > 0};
  }
  const double whole_s = progress.elapsed_s + *progress.left_s;
  return {known_s_ + whole_s * outlook.runs_left - progress.elapsed_s,
          is_open_ended_ || unknown_runs_ > outlook.runs_left};
}

}  // namespace boardbench::run

#pragma once

#include <functional>

#include "run/runner.hpp"

namespace boardbench::testing {

inline plan::History run_all(const plan::Plan& plan, store::Store& store, run::Observer& observer,
                             const exec::Clock& clock) {
  const auto transport = exec::alone();
  exec::Leader leader(*transport);
  run::Devices devices;
  run::Sweep sweep{plan, store, leader, devices, observer, {}, clock};
  do_runs(sweep);
  do_passes(sweep);
  return store.history();
}

/// Every run of the plan as `ok`, with these times by series and round. A Sudoku run solves all.
inline plan::History history_of(const plan::Plan& plan,
                                const std::function<double(std::size_t, int)>& seconds) {
  plan::History history;
  for (std::size_t run = 0; run < plan.runs.size(); ++run) {
    RunRecord& record = history.runs[run];
    record.setting = run::setting_on({}, plan.series_of(run));
    record.wall_s = seconds(plan.runs[run].series, plan.runs[run].repeat);
    record.tally[1] = plan.job_of(run).tries;
  }
  return history;
}

inline bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

}  // namespace boardbench::testing

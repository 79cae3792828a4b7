// A sweep under way: all that its runs and passes work with.
#pragma once

#include <optional>
#include <stop_token>

#include "exec/mpi/leader.hpp"
#include "exec/threads/clock.hpp"
#include "plan/plan.hpp"
#include "run/devices.hpp"
#include "store/store.hpp"

namespace boardbench::run {

/// How far the present run has come, its earlier pieces included.
struct RunProgress {
  double share = 0;
  double elapsed_s = 0;
  std::optional<double> left_s{};
  double outlook_s = 0;  ///< A rough, low guess at its whole time, even before `left_s` is known.
};

/// Follows a sweep as it goes. `run` is an index into the plan's runs; shares are from 0 to 1.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void warming_up(std::size_t /*run*/) {}
  /// Called as a run starts, and then every so often.
  virtual void running(std::size_t /*run*/, const RunProgress& /*progress*/) {}
  virtual void finished(std::size_t /*run*/, const RunRecord& /*record*/) {}
  /// For untimed work: "preparing", "recording", "checking".
  virtual void working(std::string_view /*activity*/, const Job& /*job*/, double /*share*/) {}
};

struct Sweep {
  const plan::Plan& plan;
  store::Store& store;
  exec::Leader& leader;
  Devices& devices;
  Observer& observer;
  std::stop_token interrupt;
  const Clock& clock = exec::system_clock();

  [[nodiscard]] bool interrupted() const { return interrupt.stop_requested(); }
  [[nodiscard]] const exec::Machine& machine() const { return leader.cluster().machine; }
};

/// The series' setting, with its number of ranks filled in.
inline Setting setting_on(const exec::Cluster& cluster, const plan::Series& series) {
  Setting setting = series.setting;
  if (setting.ranks == 0) setting.ranks = cluster.ranks;
  return setting;
}

}  // namespace boardbench::run

// A sweep from its start to its end. `run_sweep` is the place to begin reading.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>

#include "analysis/conclusions.hpp"
#include "exec/mpi/leader.hpp"
#include "exec/threads/clock.hpp"
#include "run/planning.hpp"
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
  /// Its results go to this folder from now on.
  virtual void recording_in(const std::filesystem::path& /*folder*/) {}
  virtual void starting(const plan::History& /*history*/,
                        const std::vector<std::size_t>& /*runs*/) {}
  virtual void warming_up(std::size_t /*run*/) {}
  /// Called as a run starts, and then every so often.
  virtual void running(std::size_t /*run*/, const RunProgress& /*progress*/) {}
  virtual void finished(std::size_t /*run*/, const RunRecord& /*record*/) {}
  /// For untimed work: "preparing", "sampling", "recording", "checking".
  virtual void working(std::string_view /*activity*/, const Job& /*job*/, double /*share*/) {}
};

/// The devices that a sweep has opened, for each job.
class Devices {
 public:
  /// Opens the series' device at the first call. Null for the CPU.
  const Device* of(const plan::Series& series);

 private:
  std::map<std::pair<const Job*, std::string>, std::unique_ptr<Device>> opened_;
};

/// The shard's tasks of the job, for the device or, if that is null, for the CPU.
std::unique_ptr<TaskList> tasks_of(const Job& job, const Device* device, Shard shard);

/// A sweep under way: all that its runs and passes work with.
struct Sweep {
  const plan::Plan& plan;
  store::Store& store;
  exec::Leader& leader;
  Devices& devices;
  Observer& observer;
  std::stop_token interrupt;
  const exec::Clock& clock = exec::system_clock();
  std::string name{};  ///< Of the study, for the folder of a long run that was given none.
  std::chrono::steady_clock::time_point next_conclusions{};

  [[nodiscard]] bool interrupted() const { return interrupt.stop_requested(); }
  [[nodiscard]] const exec::Machine& machine() const { return leader.cluster().machine; }

  /// Brings the folder's conclusions up to date, but spends at most a twentieth of the time on it.
  void refresh_conclusions();
  /// Called once a run turns out to need over ten minutes. It starts a folder if there is none.
  void record_long_run(const plan::Series& series);
};

/// How a sweep ended. Its conclusions point into its history, and into the plan.
struct Outcome {
  plan::History history;
  analysis::Conclusions conclusions;
};

/// Does all that the plan asks for and the order's folder lacks.
Outcome run_sweep(const Order& order, const plan::Plan& plan, exec::Leader& leader,
                  Observer& observer, const std::stop_token& interrupt);

/// The series' setting, with its number of ranks filled in.
inline Setting setting_on(const exec::Cluster& cluster, const plan::Series& series) {
  Setting setting = series.setting;
  if (setting.ranks == 0) setting.ranks = cluster.ranks;
  return setting;
}

}  // namespace boardbench::run

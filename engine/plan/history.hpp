// What a sweep has done so far. The journal is a list of the entries that make it up.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/run.hpp"
#include "core/task_set.hpp"
#include "plan/plan.hpp"

namespace boardbench::plan {

/// How far a run has come that was interrupted, timed out, or is under way.
struct Checkpoint {
  int revision = 0;
  std::uint64_t tasks = 0;
  PartialSum sum;
  double wall_s = 0;  ///< Of all its pieces so far, like `cpu_s`.
  double cpu_s = 0;
  double left_s = 0;  ///< At the pace of the last piece; 0 if that is not known.
  Witnesses witnesses{};
};

/// How far a job's recording pass has come.
struct PassRecord {
  int revision = 0;
  std::uint64_t tasks_done = 0;
  Tally tally{};
  bool finished = false;
  bool timed_out = false;
  bool wrong = false;
  bool failed = false;  ///< A program failed in it. The job is wrong until the pass is tried again.
};

struct Warning {
  std::string kind;
  std::uint64_t job = 0;  ///< Its number, or 0 if the warning is not about one; likewise `run`.
  std::uint64_t run = 0;
  std::string message;

  auto operator<=>(const Warning&) const = default;
};

/// The part of a table that a commit covers.
struct Extent {
  std::uint64_t length = 0;
  std::uint32_t crc = 0;

  bool operator==(const Extent&) const = default;
};

using Extents = std::map<std::string, Extent, std::less<>>;  // By file name.

/// Either all that a sweep has done, or one entry of its journal: the part that has just changed.
struct History {
  std::map<std::size_t, RunRecord> runs{};          ///< By index in the plan's runs.
  std::map<std::size_t, Checkpoint> checkpoints{};  ///< Likewise.
  std::map<std::uint64_t, PassRecord> passes{};     ///< By job number.
  std::set<Warning> warnings{};
  Extents extents{};
  std::optional<int> last_round{};  ///< Where `--repeat auto` stopped.
  std::set<std::size_t> dropped{};  ///< The series that `--drop-slow` gave up on, by index.
  /// The files that the sweep's own programs changed, named as in their digests. They are outputs.
  std::set<std::string> written{};
  std::set<std::uint64_t> cleaned{};  ///< In an entry: jobs whose failed cleanup was tried again.
  std::map<std::uint64_t, std::set<Attempt>> attempts{};  ///< Each job's sample, by job number.

  /// What the entry holds replaces what was known, so that taking it twice does no harm. A run's
  /// record ends its checkpoint, unless the entry has a new one.
  void apply(const History& entry);

  /// False if it has a run that the plan does not, as another sweep's history may.
  [[nodiscard]] bool fits(const Plan& plan) const;
  /// False for a run that `--repeat auto` turned out not to need, or that was dropped.
  [[nodiscard]] bool is_wanted(const Plan& plan, std::size_t run) const;
  /// The wanted runs that have no record, in order.
  [[nodiscard]] std::vector<std::size_t> missing_runs(const Plan& plan) const;
  /// Whether the job has a recording pass that has not ended.
  [[nodiscard]] bool lacks_pass(const Job& job) const;
  [[nodiscard]] bool owes_cleanup(const Job& job) const;
  /// Whether any answer was wrong, or any program or cleanup failed.
  [[nodiscard]] bool any_wrong() const;
};

/// Whether the run may have added one task's answer for another. Before format 4, answers did not
/// name their task, so a stray line shifted them, and a stop could hide that.
bool may_hold_shifted_answers(const Environment& environment, const Job& job, const RunRecord& run);

/// A warning for each job whose total is `unverified` or `unwitnessed`. An audit of 100% ends both.
std::set<Warning> doubts_about(const Plan& plan, const History& history);

}  // namespace boardbench::plan

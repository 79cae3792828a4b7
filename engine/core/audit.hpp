// An audit runs a sample of a finished job's tasks again, and checks them against the timed run.
#pragma once

#include <cstdint>
#include <vector>

#include "core/pass.hpp"
#include "core/shard.hpp"

namespace boardbench {

class TaskJob;
struct PassSource;

/// The sample. Each task draws a lot from the seed and its own number, and the lowest lots are
/// taken. So the samples of shards make up that of the whole job, and a larger sample holds every
/// smaller one.
struct Audit {
  double percent = 0;  ///< What the timed run was told of, and so kept hashes for.
  std::uint64_t seed = 0;

  /// Whether that includes a task of a job with this many. Above 0%, it includes at least one.
  [[nodiscard]] bool samples(std::uint64_t task, std::uint64_t tasks) const;

  /// The shard's tasks that it samples, in order, and then those that `later_percent` adds. These
  /// go by their lots, so that an audit which is stopped has still recounted a fair sample.
  [[nodiscard]] std::vector<std::uint64_t> sample(Shard shard, std::uint64_t tasks,
                                                  double later_percent = 0) const;
};

/// One task of the sample, with the means to run it again.
struct AuditedTask {
  std::uint64_t number = 0;
  bool was_hashed = false;  ///< The timed run added a hash of its result to the tally.
  Worker& worker;           ///< Of the code that was timed.
  Worker& second_worker;    ///< Of the auditor's second route, or else the same worker.
  const Tally& timed;       ///< Of the whole timed run.
};

/// What a workload knows about checking its tasks.
class Auditor {
 public:
  /// The slot in which the pass counts the tasks that it has checked. The others are the auditor's.
  static constexpr std::size_t audited_slot = 0;

  virtual ~Auditor() = default;

  /// The same tasks by an independent method, or null if there is none.
  [[nodiscard]] virtual std::unique_ptr<TaskList> second_route() const { return nullptr; }

  /// The bound with which the tasks are run again, if they share one.
  [[nodiscard]] virtual Tally bound_for(const Tally& /*timed*/) const { return {}; }

  /// Nothing if it was stopped.
  [[nodiscard]] virtual std::optional<Recording> check(const AuditedTask& task,
                                                       const std::stop_token& stop) const = 0;

  /// How the sum of all checks contradicts the timed run of a job with so many tasks, if it does.
  /// `is_whole` says that the sample is 100%.
  [[nodiscard]] virtual std::optional<std::string> contradiction(const Tally& checked,
                                                                 const Tally& timed,
                                                                 std::uint64_t tasks,
                                                                 bool is_whole) const = 0;
};

/// The pass over the job's own sample, and then over the tasks that `later_percent` adds to it.
PassSource audit_pass(const TaskJob& job, double later_percent);

/// "12 of 900 tasks (1.33%)", from the tally of that pass.
std::string describe_audit(const Tally& pass, std::uint64_t tasks);

}  // namespace boardbench

// An attempt is one try of a random search at one problem, such as one restart. The analysis
// of run times needs only what each attempt cost, and whether it succeeded.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace boardbench {

struct Attempt {
  std::uint64_t problem = 0;
  std::uint64_t number = 0;  ///< Among the attempts at its problem, from 0.
  double cost = 0;           ///< Until it succeeded or gave up.
  bool solved = false;

  auto operator<=>(const Attempt&) const = default;
};

/// A job whose tasks are made of attempts notes a fixed sample of them as the tasks run. Their cost
/// is in steps, so an attempt is the same wherever and however often it runs.
class AttemptLog {
 public:
  virtual ~AttemptLog() = default;
  /// The part of the sample that this process has run.
  [[nodiscard]] virtual std::vector<Attempt> noted() const = 0;
  /// The job's tasks that hold the rest of the sample, in ascending order.
  [[nodiscard]] virtual std::set<std::uint64_t> tasks_missing_from(
      const std::set<Attempt>& known) const = 0;
  /// The options that make the job start afresh every `cutoff` steps, for `budget` steps or more.
  [[nodiscard]] virtual std::string options_for(double cutoff, double budget) const = 0;
};

}  // namespace boardbench

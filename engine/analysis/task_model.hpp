// The one model of scaling. The ceiling and the predicted speed-ups both come from the typical
// times of a job's tasks on one worker, so no prediction can pass the ceiling.
#pragma once

#include <optional>
#include <vector>

#include "core/run.hpp"

namespace boardbench::analysis {

class TaskModel {
 public:
  /// From runs on one worker. A task's time is its median over them, so that an interruption is
  /// outvoted. Nothing if their tasks were not timed.
  static std::optional<TaskModel> from(const std::vector<const RunRecord*>& runs);

  /// The speed-up if every task had a worker to itself.
  [[nodiscard]] double ceiling() const { return speedup_for(longest_s()); }
  /// The speed-up on so many workers, each as fast as the one, under the runs' scheduler and grain.
  [[nodiscard]] double speedup_on(int workers) const;

  /// The longest task's share of the time of all tasks.
  [[nodiscard]] double longest_share() const { return longest_s() / work_s(); }
  [[nodiscard]] double startup_s() const { return startup_s_; }
  [[nodiscard]] std::uint64_t tasks() const { return tasks_; }

 private:
  /// One task, or several short neighbours that are scheduled as one.
  struct Piece {
    double tasks = 1;
    double seconds = 0;
  };

  [[nodiscard]] double work_s() const;
  [[nodiscard]] double longest_s() const;
  [[nodiscard]] double speedup_for(double makespan_s) const;
  [[nodiscard]] std::vector<Piece> pieces_for(int workers) const;

  std::uint64_t tasks_ = 0;
  std::vector<Stretch> stretches_;
  double startup_s_ = 0;
  double serial_s_ = 0;
  Setting setting_;
};

}  // namespace boardbench::analysis

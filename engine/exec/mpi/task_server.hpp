// Hands out the tasks of a run to the other MPI ranks, and collects their results.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "exec/mpi/protocol.hpp"
#include "exec/threads/driver.hpp"

namespace boardbench::exec {

/// The leader's side of a run: followers draw from its queue and add to its sum, as its own threads
/// do, but by message.
class TaskServer {
 public:
  /// Grants each of the team's other ranks its first tasks. Under an equal split, those are all.
  TaskServer(Transport& transport, const Team& team, const TaskList& tasks, TaskQueue& queue,
             Sink sink, std::stop_token stop);

  /// Answers the messages that have come, and passes on a stop or a better bound.
  void serve();

  [[nodiscard]] bool all_done() const { return working_ == 0; }
  [[nodiscard]] double followers_cpu() const;
  /// Takes the followers' start-up and waiting into the leader's own times, once all are done.
  void add_followers(Times& times) const;
  [[nodiscard]] bool any_suspended() const;
  /// That of the follower which was the last to be done.
  [[nodiscard]] double closing_s() const { return closing_s_; }
  [[nodiscard]] const std::optional<TaskFault>& fault() const { return fault_; }
  /// The best of those that the followers have finished.
  [[nodiscard]] const Witnesses& witnesses() const { return witnesses_; }

 private:
  void take_report(const Packet& packet);
  void grant(int rank, std::uint64_t wanted);
  void grant_equal_shares(std::uint64_t grain);

  Transport& transport_;
  int ranks_;
  TaskQueue& queue_;
  Sink sink_;
  std::stop_token stop_;
  std::uint64_t grain_;
  std::vector<Report> last_reports_;
  BoundRelay bounds_;
  int working_;
  double closing_s_ = 0;
  std::optional<TaskFault> fault_;
  Witnesses witnesses_;
  bool stop_sent_ = false;
};

}  // namespace boardbench::exec

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exec/mpi/protocol.hpp"
#include "exec/threads/machine.hpp"

namespace boardbench::exec {

/// A follower's first message. `shard` is the one that it was asked to run, as typed, or empty.
void greet_leader(Transport& transport, const std::string& shard);

/// Rank 0, which knows the other ranks and gives them orders. A plain run is a leader with none.
class Leader {
 public:
  /// Waits for every follower's greeting.
  explicit Leader(Transport& transport, const std::string& shard = "");
  /// Dismisses the followers. If any is at work, the leader's own exit ends the launch instead.
  ~Leader();
  Leader(const Leader&) = delete;
  Leader& operator=(const Leader&) = delete;

  [[nodiscard]] Transport& transport() const { return transport_; }
  [[nodiscard]] const Cluster& cluster() const { return cluster_; }
  /// How many lower ranks share the rank's host.
  [[nodiscard]] int place_on_host(int rank) const { return places_on_host_[rank]; }
  /// True if each rank was given a shard of its own, so that none needs the others.
  [[nodiscard]] bool ranks_work_alone() const { return work_alone_; }
  /// Throws InputError if a follower is another release of the program.
  void check_releases() const;

  /// One message from each of `count` followers, by rank. Fewer after a stop.
  [[nodiscard]] std::map<int, Packet> gather(int count, const std::stop_token& stop = {}) const;
  void set_followers_idle(bool idle) { followers_idle_ = idle; }

 private:
  Transport& transport_;
  Cluster cluster_;
  std::vector<int> places_on_host_;
  std::optional<std::string> other_release_;
  bool work_alone_ = false;
  bool followers_idle_ = true;
};

}  // namespace boardbench::exec

#pragma once

#include <optional>

#include "core/tasks.hpp"
#include "exec/mpi/protocol.hpp"

namespace boardbench::exec {

/// Keeps the bound of a rank's task list in step with that of the ranks which it talks to.
class BoundRelay {
 public:
  /// Those are the ranks from `first` up to, and not including, `end`.
  BoundRelay(Transport& transport, const TaskList& tasks, int first, int end)
      : transport_(transport), tasks_(tasks), first_(first), end_(end) {}

  /// Sends the bound, if it has changed.
  void tell() {
    const std::optional<Tally> bound = tasks_.bound();
    if (!bound || *bound == told_) return;
    told_ = *bound;
    for (int rank = first_; rank < end_; ++rank) send(transport_, rank, Tag::bound, told_);
  }

  /// False for a message of any other kind.
  [[nodiscard]] bool hear(const Packet& packet) const {
    if (tag_of(packet) != Tag::bound) return false;
    tasks_.tighten(Unpacker(packet.bytes).next<Tally>());
    return true;
  }

 private:
  Transport& transport_;
  const TaskList& tasks_;
  int first_;
  int end_;
  Tally told_;
};

}  // namespace boardbench::exec

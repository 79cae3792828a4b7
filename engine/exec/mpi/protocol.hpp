// What the leader (rank 0) and its followers say to each other.
//
//   joining     hello <-   setup ->   plan <-
//   a run       run ->   ready <-   go ->   { report <-   grant -> }   [ stop -> ]   done <-
//               Between go and done, either side may also send a bound.
//   a wave      record ->   [ stop -> ]   recording <-
//   a sample    attempts ->   attempts <-
//   the end     dismiss ->
//
// A follower asks for tasks before it runs out of them, so its threads never wait for a message.
#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <thread>

#include "core/tasks.hpp"
#include "exec/mpi/transport.hpp"
#include "exec/mpi/wire.hpp"

namespace boardbench::exec {

inline constexpr int leader_rank = 0;

/// The first two keep their numbers and their first field, so that any two releases can part ways.
enum class Tag {
  hello,
  dismiss,
  setup,
  plan,
  run,
  ready,
  go,
  grant,
  report,
  stop,
  done,
  record,
  recording,
  work_alone,  ///< A dismissal, after which the rank runs its own shard.
  bound,
  attempts,
};

/// How often a working rank looks for messages. More often would cost its workers time.
inline constexpr std::chrono::milliseconds message_interval{2};

/// A follower's news. Its finished batches and its witnesses follow in the same message. Its last
/// message also has the words of any fault, and whether that casts doubt on the earlier tasks.
struct Report {
  std::uint64_t wanted = 0;  ///< Tasks; 0 if it has enough. An empty grant says that none are left.
  double cpu_s = 0;          ///< In this run so far.
  bool suspended = false;
  // These are only in the last.
  double closing_s = 0;  ///< How long its workers took to finish, after their tasks.
  double startup_s = 0;
  std::optional<Waiting> waiting{};
};

inline Tag tag_of(const Packet& packet) { return static_cast<Tag>(packet.tag); }

template <typename... Fields>
void send(Transport& transport, int to, Tag tag, const Fields&... fields) {
  transport.send(to, static_cast<int>(tag), pack(fields...));
}

/// Sleeps until a message comes, a little longer at a time. Nothing means a stop.
inline std::optional<Packet> await(Transport& transport, const std::stop_token& stop = {}) {
  for (std::chrono::microseconds nap{20}; !stop.stop_requested();) {
    if (auto packet = transport.poll()) return packet;
    std::this_thread::sleep_for(nap);
    if (nap < message_interval) nap += nap / 8;
  }
  return std::nullopt;
}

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

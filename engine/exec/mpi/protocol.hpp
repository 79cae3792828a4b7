// What the leader (rank 0) and its followers say to each other.
//
//   joining     hello <-   setup ->   plan <-
//   a run       run ->   ready <-   go ->   { report <-   grant -> }   [ stop -> ]   done <-
//               Between go and done, either side may also send a bound.
//   a wave      record ->   [ stop -> ]   recording <-
//   the end     dismiss ->
//
// A follower asks for tasks before it runs out of them, so its threads never wait for a message.
#pragma once

#include <chrono>
#include <stop_token>
#include <thread>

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
};

/// How often a working rank looks for messages. More often would cost its workers time.
inline constexpr std::chrono::milliseconds message_interval{2};

/// A follower's news, which its finished batches follow. After the last come the words of any
/// fault, and what that means for the earlier tasks.
struct Report {
  std::uint64_t wanted = 0;  ///< Tasks; 0 if it has enough. An empty grant says that none are left.
  double cpu_s = 0;          ///< In this run so far.
  bool suspended = false;
  double closing_s = 0;  ///< In the last: how long its workers took to finish, after their tasks.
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

}  // namespace boardbench::exec

// Dealing a job's tasks out to shards, which run apart and are merged afterwards.
#pragma once

#include <cstdint>
#include <memory>

#include "core/random.hpp"
#include "core/tasks.hpp"

namespace boardbench {

/// One of `count` shares of a job. Each group of `count` consecutive tasks is dealt out one to a
/// shard, from a pseudo-random start. Neighbouring tasks cost about the same, so the shares are
/// more even than a free draw would make them, and no period in the costs lines up with `count`.
///
/// The dealing is part of the results format: shards from different releases must fit together.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  /// The job's number for this shard's task at `position`. It rises with the position.
  [[nodiscard]] std::uint64_t task(std::uint64_t position) const {
    return position * count + (mix(position, count) % count + index) % count;
  }
  /// How many of a job's first `tasks` tasks fall to this shard.
  [[nodiscard]] std::uint64_t share_of(std::uint64_t tasks) const {
    const std::uint64_t full_groups = tasks / count;
    return full_groups + (task(full_groups) < tasks ? 1 : 0);
  }
  bool operator==(const Shard&) const = default;
};

/// The shard's tasks, numbered by position.
std::unique_ptr<TaskList> select(std::unique_ptr<TaskList> tasks, Shard shard);

}  // namespace boardbench

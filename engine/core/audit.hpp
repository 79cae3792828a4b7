// Which of a job's tasks an audit recounts. Each task draws a lot from the seed and its own number,
// and the lowest lots are taken. So the samples of shards make up that of the whole job, and a
// larger sample holds every smaller one.
#pragma once

#include <cstdint>
#include <vector>

#include "core/shard.hpp"

namespace boardbench {

struct Audit {
  double percent = 0;  ///< What the timed run was told of, and so kept fingerprints for.
  std::uint64_t seed = 0;

  /// Whether that includes a task of a job with this many. Above 0%, it includes at least one.
  [[nodiscard]] bool samples(std::uint64_t task, std::uint64_t tasks) const;

  /// The shard's tasks that it samples, in order, and then those that `later_percent` adds. These
  /// go by their lots, so that an audit which is stopped has still recounted a fair sample.
  [[nodiscard]] std::vector<std::uint64_t> sample(Shard shard, std::uint64_t tasks,
                                                  double later_percent = 0) const;
};

}  // namespace boardbench

// A recording pass goes in waves: the tasks of a wave run in parallel and are then put in order, so
// memory holds one wave however long the pass is.
#pragma once

#include <functional>

#include "core/job.hpp"
#include "exec/threads/driver.hpp"

namespace boardbench::run {

/// After a stop, it holds the tasks up to the first that did not finish.
Recording record_wave(const Pass& pass, Range wave, const exec::Team& team,
                      const std::stop_token& stop, const exec::Watch& watch = {});

/// Hands `tasks` to `do_wave` a wave at a time, until it returns that it finished fewer than it was
/// given. Waves start small, so that output starts at once, and grow while they are brief.
void for_each_wave(const Pass& pass, Range tasks, int workers,
                   const std::function<std::uint64_t(Range wave)>& do_wave);

/// Prints the first text of each of the pass's tasks, in order, for `--show`. Returns their sum.
Tally print_pass(const Pass& pass, const ShowRequest& request);

}  // namespace boardbench::run

// The moments at which a sweep makes sure that users' programs are still the same: before any work,
// on every rank, and after each run. core/fingerprint.hpp says what is compared.
#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include "plan/history.hpp"
#include "run/planning.hpp"

namespace boardbench::run {

/// Takes the fingerprint of each job, which may start its program. `earlier` is the history of the
/// folder that is resumed, if any. Throws InputError if a program has changed since then.
void take_fingerprints(const Order& order, const plan::History& earlier, int ranks,
                       plan::Plan& plan);

/// How a follower's copy of a program compares with the leader's.
struct CopyCheck {
  std::string change;  ///< Empty if none was found.
  bool is_witnessed = false;
};

/// For a follower, whose job has the fingerprint that the leader took.
CopyCheck check_copy(const Job& job, ChangedFiles files);

/// How the job's program has changed since the sweep began, if it has. `witnesses` are those of the
/// run that has just ended.
std::optional<std::string> find_change_in_run(const Job& job, const Witnesses& witnesses,
                                              const std::stop_token& stop);

}  // namespace boardbench::run

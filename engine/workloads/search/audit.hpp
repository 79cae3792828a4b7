// A search's audit runs a sample of its tasks again, in fresh copies of the program.
#pragma once

#include <memory>
#include <string>

#include "core/audit.hpp"
#include "core/pass.hpp"
#include "workloads/search/protocol.hpp"

namespace boardbench::search {

/// No task may improve on the timed run's minimum or maximum. Unless one is shared, the audit's own
/// sample must give the timed run's checksum, and each task that `later_percent` adds is run twice.
std::unique_ptr<Pass> make_audit_pass(std::unique_ptr<TaskList> tasks, Declaration declaration,
                                      Audit audit, Shard shard, double later_percent);

std::string describe_audit(const Tally& pass, std::uint64_t tasks);

}  // namespace boardbench::search

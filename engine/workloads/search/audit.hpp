// A search's audit runs a sample of its tasks again, in fresh copies of the program.
#pragma once

#include <memory>
#include <string>

#include "core/audit.hpp"
#include "core/pass.hpp"
#include "workloads/search/protocol.hpp"

namespace boardbench::search {

/// No task may improve on the timed run's minimum or maximum, and some task must attain it. Unless
/// a bound is shared, the tasks that the timed run hashed must give its checksum, and each other
/// task is run twice.
std::unique_ptr<Auditor> make_auditor(Declaration declaration);

}  // namespace boardbench::search

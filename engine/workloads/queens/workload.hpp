#pragma once

#include "core/workload.hpp"

namespace boardbench::queens {

const Workload& workload();

const Table& first_row_table();
const Table& audit_table();

}  // namespace boardbench::queens

#include <array>

#include "cli/app.hpp"
#include "workloads/command/workload.hpp"
#include "workloads/puzzles/workload.hpp"
#include "workloads/queens/workload.hpp"
#include "workloads/search/workload.hpp"
#include "workloads/sudoku/workload.hpp"

namespace boardbench::cli {

Workloads built_in_workloads() {
  // A new one goes last: this is also the order of their columns in jobs.csv.
  static const std::array all{
      &queens::workload(),  &sudoku::workload(), &command::workload(),
      &puzzles::workload(), &search::workload(),
  };
  return all;
}

}  // namespace boardbench::cli

#pragma once

#include <memory>

#include "workloads/sudoku/search/strategies/walker.hpp"

namespace boardbench::sudoku::scan {

/// `scan` for one restart, a step at a time. It defines the results that every instruction set
/// must give, and it draws the curves.
std::unique_ptr<Walker> make_reference();

}  // namespace boardbench::sudoku::scan

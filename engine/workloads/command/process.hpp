// Running a user's program, with no shell and no input.
#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

#include "core/option.hpp"
#include "workloads/command/launcher.hpp"

namespace boardbench::command {

/// Takes a program's output, piece by piece.
using Listener = std::function<void(std::string_view)>;

/// Throws InputError unless the word names a program that can be run, by its path or through PATH.
void check_program(const std::string& program);

/// Runs the program with OMP_NUM_THREADS set. Output that has no listener is discarded. A stop ends
/// the program's whole process group.
LaunchReport run_program(const Words& arguments, int threads, const Listener& on_output,
                         const Listener& on_errors, const std::stop_token& stop);

}  // namespace boardbench::command

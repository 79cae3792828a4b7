// `--show`: what the jobs find, in place of how long they take.
#pragma once

#include <stop_token>

#include "cli/arguments.hpp"
#include "plan/plan.hpp"

namespace boardbench::cli {

/// Throws InputError if the plan cannot be shown as asked.
void check_show(const Arguments& arguments, const plan::Plan& plan, int ranks);

/// Each job in turn, in its last setting. False if something that was shown is wrong.
bool show(const Arguments& arguments, const plan::Plan& plan, const std::stop_token& interrupt);

}  // namespace boardbench::cli

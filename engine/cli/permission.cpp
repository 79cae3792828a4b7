#include "cli/permission.hpp"

#include "core/error.hpp"

namespace boardbench::cli {

void check_commands_allowed(const Arguments& arguments, const plan::Plan& plan) {
  const Values& flags = arguments.flags;
  if (arguments.command == Command::workload || flags.is_on("allow-commands")) return;
  if (flags.is_on("dry-run")) return;
  for (const auto& job : plan.jobs) {
    const plan::Block& block = plan.blocks[job->place.block];
    const bool runs_only_tasks = flags.is_on("estimate") || arguments.command == Command::audit;
    const bool is_run = job->as_tasks() != nullptr || !runs_only_tasks;
    if (!block.workload->starts_programs || !is_run) continue;
    throw InputError(
        "{}: [[{}]] starts programs; read them, as --dry-run lists them, and then add "
        "--allow-commands",
        block.origin, block.workload->name);
  }
}

}  // namespace boardbench::cli

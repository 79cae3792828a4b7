#include "cli/permission.hpp"

#include "core/error.hpp"

namespace boardbench::cli {

void check_commands_allowed(const Arguments& arguments) {
  const Values& flags = arguments.flags;
  if (arguments.command != Command::sweep || flags.is_on("allow-commands")) return;
  if (arguments.runs_nothing()) return;
  for (const plan::Block& block : arguments.request.blocks) {
    if (!block.workload->starts_programs) continue;
    throw InputError(
        "{}: [[{}]] starts programs; read them, as --dry-run lists them, and then add "
        "--allow-commands",
        block.origin, block.workload->name);
  }
}

}  // namespace boardbench::cli

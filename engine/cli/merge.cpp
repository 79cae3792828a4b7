#include "store/merge.hpp"

#include "cli/commands.hpp"
#include "cli/destination.hpp"
#include "cli/fingerprints.hpp"
#include "cli/interrupts.hpp"
#include "cli/results/results.hpp"
#include "core/error.hpp"
#include "exec/mpi/transport.hpp"

namespace boardbench::cli {

int merge(const Arguments& arguments) {
  const auto out = arguments.out();
  if (!out) throw InputError("merge needs --out, the folder to make");
  if (exec::launched_ranks() > 1) {
    throw InputError("merge cannot work across MPI ranks; run it without mpirun");
  }
  const store::Merged merged = store::merge(arguments.folders, *out, arguments.request.workloads,
                                            changed_files(arguments), catch_interrupts());
  announce_results(*out);
  print_results(summarise(merged.plan, merged.history), merged.history, arguments);
  return merged.history.any_wrong() ? 1 : 0;
}

}  // namespace boardbench::cli

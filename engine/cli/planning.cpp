#include "cli/planning.hpp"

#include <random>

#include "cli/auditing.hpp"
#include "cli/fingerprints.hpp"
#include "cli/permission.hpp"
#include "cli/resuming.hpp"
#include "cli/showing.hpp"
#include "core/error.hpp"
#include "plan/inputs.hpp"

namespace boardbench::cli {
namespace {

plan::Environment environment_here(const Arguments& arguments, const exec::Cluster& cluster) {
  const Values& asked = arguments.request.sweep_wide;
  std::random_device device;
  const Number fresh = std::uniform_int_distribution<Number>(0, drawn_seed_bound - 1)(device);
  plan::Environment environment{cluster.machine.usable_cores, cluster.ranks, cluster.machine.isas,
                                asked.contains("seed") ? asked.seeds().front() : fresh,
                                !asked.contains("seed")};
  // A shard that is made from another's manifest must fit with it.
  if (arguments.manifest && arguments.manifest->shard && asked.contains("shard")) {
    environment.format = arguments.manifest->environment.format;
    environment.revisions = arguments.manifest->environment.revisions;
  }
  if (const auto revision = asked.given<Number>("revision")) {
    environment.revisions = {static_cast<int>(*revision)};
  }
  return environment;
}

plan::Plan new_plan(const plan::Request& request, const plan::Environment& here) {
  std::vector<InputFile> inputs = plan::list_inputs(request.blocks);
  for (InputFile& input : inputs) input.text = plan::read_input(input.source);
  return make_plan(request, here, std::move(inputs));
}

void check_record_flags(const Arguments& arguments) {
  if (arguments.out()) return;
  if (arguments.resume()) throw InputError("--resume needs --out, the folder to carry on in");
  if (arguments.request.sweep_wide.contains("shard") && !arguments.runs_nothing()) {
    throw InputError("--shard needs --out, a folder for this shard alone");
  }
}

}  // namespace

plan::Plan plan_for(const Arguments& arguments, const exec::Cluster& cluster) {
  check_record_flags(arguments);
  const plan::Environment here = environment_here(arguments, cluster);
  std::optional<plan::Plan> resumed = resumed_plan(arguments, here);
  plan::Plan plan = resumed ? std::move(*resumed) : new_plan(arguments.request, here);
  if (arguments.shows()) check_show(arguments, plan, cluster.ranks);
  if (arguments.command == Command::audit) check_can_be_audited(arguments, plan);
  check_commands_allowed(arguments, plan);
  take_fingerprints(arguments, plan);
  return plan;
}

}  // namespace boardbench::cli

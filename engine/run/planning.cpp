#include "run/planning.hpp"

#include <algorithm>
#include <random>

#include "core/error.hpp"
#include "plan/inputs.hpp"
#include "run/audit.hpp"
#include "run/fingerprints.hpp"
#include "run/runner.hpp"
#include "store/journal.hpp"
#include "store/repair.hpp"
#include "store/tables.hpp"

namespace boardbench::run {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_to_resume(const Order& order) {
  const bool resumes = order.resumes && order.folder && store::holds_sweep(*order.folder);
  return resumes ? order.folder : std::nullopt;
}

/// A count may carry on in any setting, and takes `all` and `best` from this machine. A study of
/// times keeps the settings that it began with.
void adapt_to_resume(plan::Block& block, const plan::Block& recorded,
                     const plan::Environment& here) {
  if (!recorded.is_count()) return;
  const auto isa = recorded.values.get<Words>("isa");
  if (block.values.given<Words>("isa") == isa && std::ranges::count(here.isas, isa.front()) == 0) {
    block.values.erase("isa");
  }
  resolve(block, here);
}

bool may_change(const Option& option, const plan::Block& was, const plan::Block& is,
                bool is_shard) {
  if (option.name == "folder") return true;  // It may have moved; fingerprints compare its files.
  // All the problems of a set are scored against one limit.
  if (option.name == "time-limit" && was.values.contains("problems") && !is_shard) return false;
  if (was.is_count() && is.is_count()) return option.scope == Scope::measure;
  const bool only_judges = option.name == "fail-above" || option.name == "baseline";
  return only_judges || (was.is_single_round() && option.name == "time-limit");
}

void check_same_sweep(const plan::Plan& plan, const store::Manifest& recorded,
                      const fs::path& folder) {
  auto difference = plan::find_difference(
      recorded.blocks, plan.blocks, [&](std::size_t block, const Option& option) {
        return may_change(option, recorded.blocks[block], plan.blocks[block],
                          plan.shard.has_value());
      });
  if (plan.shard != recorded.shard) difference = "shard differs";
  // Only rounds are shuffled, but a changed seed is a mistake in any case.
  const auto order_seed = recorded.request.sweep_wide.get<Number>("seed");
  if (!difference && plan.order_seed != order_seed) {
    difference = fmt::format("seed is {}, not {}", plan.order_seed, order_seed);
  }
  if (!difference) return;
  throw InputError("--resume: this is not the sweep in {}: {}; undo that, or choose another folder",
                   folder.string(), *difference);
}

/// Warns of each variable of a threading runtime that is not as it was for the manifest's sweep.
void compare_thread_variables(const store::Manifest& earlier, const exec::Machine& machine,
                              plan::Plan& plan) {
  const auto starts_programs = [](const plan::Block& block) {
    return block.workload->starts_programs;
  };
  if (!earlier.thread_variables || std::ranges::none_of(plan.blocks, starts_programs)) return;
  Row was;
  Row is;
  was.cells.insert(earlier.thread_variables->begin(), earlier.thread_variables->end());
  is.cells.insert(machine.thread_variables.begin(), machine.thread_variables.end());
  const auto shown = [](const Cell& value) { return value.empty() ? "not set" : value.text(); };
  for (const std::string& name : differing_columns({was, is})) {
    plan.warnings.insert(
        fmt::format("{} is {} now, but was {} for the recorded sweep, so times may differ", name,
                    shown(is.at(name)), shown(was.at(name))));
  }
}

/// Nothing if there is no sweep to resume. Throws InputError if the order asks for another.
std::optional<plan::Plan> resumed_plan(const Order& order, const plan::Environment& here,
                                       const exec::Machine& machine) {
  const std::optional<fs::path> folder = folder_to_resume(order);
  if (!folder) return std::nullopt;
  plan::Request request = order.request;
  const store::Manifest recorded =
      store::read_manifest(*folder / store::manifest_file, request.workloads);
  if (order.manifest && recorded.shard) {
    request.sweep_wide.try_emplace("shard", plan::to_text(*recorded.shard));
  }
  for (std::size_t index = 0; index < std::min(request.blocks.size(), recorded.blocks.size());
       ++index) {
    request.blocks[index].values.insert(recorded.former_defaults.begin(),
                                        recorded.former_defaults.end());
    adapt_to_resume(request.blocks[index], recorded.blocks[index], here);
  }
  std::vector<InputFile> inputs = plan::list_inputs(request.blocks);
  store::load_recorded_inputs(inputs, *folder, recorded);
  plan::Environment environment = recorded.environment;
  plan_later_audit(order.audit_percent, recorded, request, environment);
  plan::Plan plan = make_plan(request, environment, std::move(inputs));
  check_same_sweep(plan, recorded, *folder);
  compare_thread_variables(recorded, machine, plan);
  return plan;
}

plan::Environment environment_here(const Order& order, const exec::Cluster& cluster) {
  const Values& asked = order.request.sweep_wide;
  std::random_device device;
  constexpr Number largest_seed = 1'999'999'999;  // Many programs take no larger one.
  const Number fresh = std::uniform_int_distribution<Number>(0, largest_seed)(device);
  plan::Environment environment{cluster.machine.usable_cores, cluster.ranks, cluster.machine.isas,
                                asked.contains("seed") ? asked.seeds().front() : fresh,
                                !asked.contains("seed")};
  environment.total_cores = cluster.total_cores;
  // A shard that is made from another's manifest must fit with it.
  if (order.manifest && order.manifest->shard && asked.contains("shard")) {
    environment.format = order.manifest->environment.format;
    environment.revisions = order.manifest->environment.revisions;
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

void check_record_flags(const Order& order) {
  if (order.folder) return;
  if (order.resumes) throw InputError("--resume needs --out, the folder to carry on in");
  if (order.request.sweep_wide.contains("shard") && order.goal == Goal::measure) {
    throw InputError("--shard needs --out, a folder for this shard alone");
  }
}

/// A config or a manifest may be somebody else's, so it starts no program without permission.
void check_programs_allowed(const Order& order, const plan::Plan& plan) {
  if (order.may_start_programs || order.goal == Goal::list) return;
  for (const auto& job : plan.jobs) {
    const plan::Block& block = plan.blocks[job->place.block];
    const bool is_run = job->as_tasks() != nullptr || order.goal == Goal::measure;
    if (!block.workload->starts_programs || !is_run) continue;
    throw InputError(
        "{}: [[{}]] starts programs; read them, as `boardbench sweep --dry-run` lists them, and "
        "then add "
        "--allow-commands",
        block.origin, block.workload->name);
  }
}

/// Empty unless the order resumes a sweep. It changes nothing.
plan::History recorded_history(const Order& order) {
  const std::optional<fs::path> resumed = folder_to_resume(order);
  if (!resumed || !fs::exists(*resumed / store::journal_file)) return {};
  return store::replay(read_file(*resumed / store::journal_file)).history;
}

}  // namespace

plan::Plan plan_for(const Order& order, const exec::Cluster& cluster) {
  check_record_flags(order);
  const plan::Environment here = environment_here(order, cluster);
  std::optional<plan::Plan> resumed = resumed_plan(order, here, cluster.machine);
  plan::Plan plan = resumed ? std::move(*resumed) : new_plan(order.request, here);
  if (!resumed && order.manifest) compare_thread_variables(*order.manifest, cluster.machine, plan);
  if (order.goal == Goal::audit) check_can_be_audited(plan, *order.folder);
  check_programs_allowed(order, plan);
  take_fingerprints(order, recorded_history(order), cluster.ranks, plan);
  return plan;
}

std::vector<std::size_t> runs_ahead(const Order& order, const plan::Plan& plan) {
  return runs_to_do(plan, recorded_history(order));
}

}  // namespace boardbench::run

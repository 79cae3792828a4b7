#include "cli/planning.hpp"

#include <fmt/ranges.h>

#include <random>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/inputs.hpp"
#include "run/runner.hpp"
#include "store/journal.hpp"
#include "store/repair.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

namespace fs = std::filesystem;

bool runs_nothing(const Arguments& arguments) {
  return arguments.flags.is_on("dry-run") || arguments.flags.is_on("estimate");
}

std::optional<fs::path> folder_to_resume(const Arguments& arguments) {
  const bool resumes =
      arguments.resume() && arguments.out() && store::holds_sweep(*arguments.out());
  return resumes ? arguments.out() : std::nullopt;
}

plan::Environment environment_here(const Arguments& arguments, const exec::Cluster& cluster) {
  const Values& asked = arguments.request.sweep_wide;
  std::random_device device;
  const Number fresh = std::uniform_int_distribution<Number>(0, drawn_seed_bound - 1)(device);
  plan::Environment environment{cluster.machine.usable_cores, cluster.ranks, cluster.machine.isas,
                                asked.given<Number>("seed").value_or(fresh),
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

/// A count may carry on in any setting, and takes `all` and `best` from this machine. A study of
/// times keeps the settings that it began with.
void adapt_to_resume(plan::Block& block, const plan::Block& recorded,
                     const plan::Environment& here) {
  block.values.try_emplace("scheduler", recorded.values.at("scheduler"));
  if (recorded.find_repetition() != nullptr) return;
  const auto isa = recorded.values.get<Words>("isa");
  if (block.values.given<Words>("isa") == isa && std::ranges::count(here.isas, isa.front()) == 0) {
    block.values.erase("isa");
  }
  resolve(block, here);
}

void check_same_sweep(const plan::Plan& plan, const store::Manifest& recorded,
                      const fs::path& folder) {
  const auto may_differ = [&](std::size_t block, const Option& option) {
    const plan::Block& was = recorded.blocks[block];
    const bool is_count = !was.find_repetition() && !plan.blocks[block].find_repetition();
    const bool has_one_round = plan::to_text(was.values.at("repeat")) == "1";
    return (is_count && option.scope == Scope::measure) ||
           (has_one_round && option.name == "time-limit") || option.name == "fail-above";
  };
  auto difference = plan::find_difference(recorded.blocks, plan.blocks, may_differ);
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

plan::Plan resumed_plan(const Arguments& arguments, const fs::path& folder,
                        const plan::Environment& here) {
  plan::Request request = arguments.request;
  const store::Manifest recorded =
      store::read_manifest(folder / store::manifest_file, request.workloads);
  if (arguments.manifest && recorded.shard) {
    request.sweep_wide.try_emplace("shard", plan::to_text(*recorded.shard));
  }
  for (std::size_t index = 0; index < std::min(request.blocks.size(), recorded.blocks.size());
       ++index) {
    adapt_to_resume(request.blocks[index], recorded.blocks[index], here);
  }
  std::vector<InputFile> inputs = plan::list_inputs(request.blocks);
  store::load_recorded_inputs(inputs, folder, recorded);
  plan::Plan plan = make_plan(request, recorded.environment, std::move(inputs));
  check_same_sweep(plan, recorded, folder);
  return plan;
}

void check_record_flags(const Arguments& arguments) {
  if (arguments.out()) return;
  if (arguments.resume()) throw InputError("--resume needs --out, the folder to carry on in");
  if (arguments.request.sweep_wide.contains("shard") && !runs_nothing(arguments)) {
    throw InputError("--shard needs --out, a folder for this shard alone");
  }
}

void check_show(const plan::Plan& plan, int ranks) {
  if (ranks > 1) throw InputError("--show cannot work across MPI ranks; run it without mpirun");
  if (plan.shard) throw InputError("--show cannot be used with --shard");
  if (plan.jobs.size() > 1) {
    throw InputError("--show prints one job, and these options make {}; give one size and method",
                     plan.jobs.size());
  }
  if (plan.jobs.front()->times_itself) {
    throw InputError("--show cannot be used with --race, whose winner changes from run to run");
  }
}

/// A config or a manifest may be somebody else's.
void check_commands_allowed(const Arguments& arguments, const plan::Plan& plan) {
  if (arguments.command != Command::sweep || runs_nothing(arguments)) return;
  for (const plan::Block& block : plan.blocks) {
    if (!block.workload->starts_programs || arguments.flags.is_on("allow-commands")) continue;
    throw InputError(
        "{}: [[{}]] starts programs; read them, as --dry-run lists them, and then add "
        "--allow-commands",
        block.origin, block.workload->name);
  }
}

}  // namespace

plan::Plan plan_for(const Arguments& arguments, const exec::Cluster& cluster) {
  check_record_flags(arguments);
  const plan::Environment here = environment_here(arguments, cluster);
  const std::optional<fs::path> resumed = folder_to_resume(arguments);
  plan::Plan plan =
      resumed ? resumed_plan(arguments, *resumed, here) : new_plan(arguments.request, here);
  if (arguments.shows()) check_show(plan, cluster.ranks);
  check_commands_allowed(arguments, plan);
  return plan;
}

std::vector<std::size_t> runs_ahead(const Arguments& arguments, const plan::Plan& plan) {
  const std::optional<fs::path> resumed = folder_to_resume(arguments);
  if (!resumed || !fs::exists(*resumed / store::journal_file)) return run::runs_to_do(plan, {});
  return run::runs_to_do(plan, store::replay(read_file(*resumed / store::journal_file)).history);
}

std::optional<fs::path> folder_for(const Arguments& arguments) {
  if (arguments.out() || arguments.command != Command::sweep) return arguments.out();
  const std::string name = fmt::format("results/{}-{}", arguments.config.stem().string(),
                                       store::utc_now("%Y%m%dT%H%M%SZ"));
  std::string unused = name;
  for (int nth = 2; fs::exists(unused); ++nth) unused = fmt::format("{}-{}", name, nth);
  return unused;
}

std::string resume_command(const Arguments& arguments, const fs::path& folder, int ranks) {
  std::string command = ranks > 1 ? fmt::format("mpirun -n {} --bind-to none ", ranks) : "";
  for (const std::string& word : arguments.typed) command += shell_word(word) + ' ';
  if (!arguments.out()) command += "--out " + shell_word(folder.string()) + ' ';
  if (!arguments.resume()) command += "--resume ";
  command.pop_back();
  return command;
}

}  // namespace boardbench::cli

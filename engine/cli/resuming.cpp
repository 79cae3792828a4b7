#include "cli/resuming.hpp"

#include "cli/auditing.hpp"
#include "core/error.hpp"
#include "plan/inputs.hpp"
#include "run/runner.hpp"
#include "store/journal.hpp"
#include "store/repair.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> folder_to_resume(const Arguments& arguments) {
  const bool resumes =
      arguments.resume() && arguments.out() && store::holds_sweep(*arguments.out());
  return resumes ? arguments.out() : std::nullopt;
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

bool may_change(const Option& option, const plan::Block& was, const plan::Block& is) {
  if (was.is_count() && is.is_count()) return option.scope == Scope::measure;
  const bool only_judges = option.name == "fail-above" || option.name == "baseline";
  return only_judges || (was.is_single_round() && option.name == "time-limit");
}

void check_same_sweep(const plan::Plan& plan, const store::Manifest& recorded,
                      const fs::path& folder) {
  auto difference = plan::find_difference(
      recorded.blocks, plan.blocks, [&](std::size_t block, const Option& option) {
        return may_change(option, recorded.blocks[block], plan.blocks[block]);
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

}  // namespace

std::optional<plan::Plan> resumed_plan(const Arguments& arguments, const plan::Environment& here) {
  const std::optional<fs::path> folder = folder_to_resume(arguments);
  if (!folder) return std::nullopt;
  plan::Request request = arguments.request;
  const store::Manifest recorded =
      store::read_manifest(*folder / store::manifest_file, request.workloads);
  if (arguments.manifest && recorded.shard) {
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
  const std::optional<double> audit = take_later_audit(arguments, recorded, request);
  environment.later_audit = audit.value_or(environment.later_audit);
  plan::Plan plan = make_plan(request, environment, std::move(inputs));
  check_same_sweep(plan, recorded, *folder);
  return plan;
}

std::vector<std::size_t> runs_ahead(const Arguments& arguments, const plan::Plan& plan) {
  const std::optional<fs::path> resumed = folder_to_resume(arguments);
  if (!resumed || !fs::exists(*resumed / store::journal_file)) return run::runs_to_do(plan, {});
  return run::runs_to_do(plan, store::replay(read_file(*resumed / store::journal_file)).history);
}

}  // namespace boardbench::cli

#include "plan/plan.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/random.hpp"
#include "plan/pairing.hpp"
#include "plan/planner.hpp"
#include "plan/questions.hpp"

namespace boardbench::plan {
namespace {

constexpr int most_auto_rounds = 1000;

Words resolve_isas(const Words& asked, const Environment& environment) {
  Words isas;
  for (const std::string& word : asked) {
    const Words meant = word == "all"    ? environment.isas
                        : word == "best" ? Words{environment.isas.front()}
                                         : Words{word};
    for (const std::string& isa : meant) {
      if (std::ranges::count(isas, isa) == 0) isas.push_back(isa);
    }
  }
  return isas;
}

Numbers counts_of(const Block& block, const std::string& name, int all) {
  return expand_counts(*find_block_option(name, *block.workload), to_text(block.values.at(name)),
                       all);
}

/// A folder from before format 4 goes on as it began, without pinning across thread counts.
bool is_pinned(const Block& block, const Environment& environment) {
  if (block.values.is_on("no-pin")) return false;
  if (block.values.is_on("pin")) return true;
  if (block.workload->pinned == Pinned::in_studies) return !block.is_count();
  return block.workload->pinned == Pinned::across_thread_counts && environment.format >= 4 &&
         block.values.get<Numbers>("threads").size() > 1;
}

/// `--repeat auto` may use the runs that the limit leaves.
void allow_auto_rounds(std::vector<Series>& all, Number runs) {
  const auto is_auto = [](const Series& series) { return series.auto_repeat.has_value(); };
  const Number count = std::max<Number>(1, std::ranges::count_if(all, is_auto));
  const int more = static_cast<int>((max_runs - runs) / count);
  for (Series& series : all) {
    if (is_auto(series)) series.repeats = std::min(most_auto_rounds, series.repeats + more);
  }
}

/// Adds to each job's label and description the choices in which jobs of its method differ.
void tell_jobs_apart(const std::vector<std::unique_ptr<Job>>& jobs) {
  std::map<std::pair<const Workload*, std::string>, std::vector<Job*>> by_method;
  for (const auto& job : jobs) by_method[{job->place.workload, job->method}].push_back(job.get());
  for (const auto& [method, group] : by_method) {
    std::vector<Row> choices;
    for (const Job* job : group) choices.push_back(job->method_options + job->user_params);
    for (const std::string& column : differing_columns(choices)) {
      for (std::size_t index = 0; index < group.size(); ++index) {
        const Cell& cell = choices[index].at(column);
        if (cell.empty() || !group[index]->label_cells.cells.emplace(column, cell).second) continue;
        group[index]->description += fmt::format(" {} {}", column, cell.text());
      }
    }
  }
}

/// Round r holds the r-th run of every series, shuffled, so that drift falls on all alike. A sweep
/// without repeats keeps the order in which it was written.
std::vector<Run> interleave(const std::vector<Series>& all, std::uint64_t seed) {
  std::vector<std::vector<Run>> rounds(std::ranges::max(all, {}, &Series::repeats).repeats);
  for (std::size_t series = 0; series < all.size(); ++series) {
    for (int repeat = 1; repeat <= all[series].repeats; ++repeat) {
      rounds[repeat - 1].push_back({series, repeat});
    }
  }
  Random random(seed);
  std::vector<Run> runs;
  for (std::vector<Run>& round : rounds) {
    if (rounds.size() > 1) random.shuffle<Run>(round);
    runs.insert(runs.end(), round.begin(), round.end());
  }
  // No size can be dropped unless the smaller ones have been tried first.
  if (std::ranges::any_of(all, &Series::drop_slow)) {
    std::ranges::stable_sort(std::span(runs).first(all.size()), {},
                             [&](const Run& run) { return all[run.series].job->size; });
  }
  return runs;
}

std::uint64_t order_seed(const Request& request, const Plan& plan) {
  for (const Block& block : plan.blocks) {
    if (block.values.contains("seed")) return block.values.seeds().front();
  }
  return request.sweep_wide.contains("seed") ? request.sweep_wide.seeds().front() : 0;
}

/// The label without its numbers, which are seeds or follow the size.
Row words_of(Row label) {
  std::erase_if(label.cells, [](const auto& cell) { return cell.second.number().has_value(); });
  return label;
}

void check_seeds_are_used(const Request& request, Plan& plan) {
  const auto has_list = [](const Values& values) { return values.seeds().size() > 1; };
  const auto is_seeded = [](const auto& job) { return job->place.replicate.has_value(); };
  if (std::ranges::any_of(plan.jobs, is_seeded)) return;
  if (has_list(request.sweep_wide) ||
      std::ranges::any_of(request.blocks, has_list, &Block::values)) {
    plan.warnings.insert("no job here is random, so only the first seed is used; see --repeat");
  }
}

}  // namespace

std::set<std::size_t> at_least_as_slow(const Plan& plan, const Series& slow) {
  const Job& timed_out = *slow.job;
  std::set<std::size_t> found;
  for (std::size_t index = 0; index < plan.series.size(); ++index) {
    const Job& job = *plan.series[index].job;
    const bool is_alike = job.place.block == timed_out.place.block &&
                          job.method == timed_out.method &&
                          job.method_options == timed_out.method_options &&
                          job.user_params == timed_out.user_params &&
                          words_of(job.label_cells) == words_of(timed_out.label_cells) &&
                          plan.series[index].setting == slow.setting;
    if (is_alike && (job.size > timed_out.size || job.place.original == timed_out.place.original)) {
      found.insert(index);
    }
  }
  return found;
}

void resolve(Block& block, const Environment& environment) {
  block.fill_defaults();
  block.left_to_machine.clear();
  for (const auto& [name, word] : {std::pair("threads", "all"), std::pair("isa", "best")}) {
    if (to_text(block.values.at(name)) == word) block.left_to_machine.emplace_back(name);
  }
  block.values["threads"] = counts_of(block, "threads", environment.cores);
  block.values["isa"] = resolve_isas(block.values.get<Words>("isa"), environment);
  if (to_text(block.values.at("ranks")) != "all" || block.values.is_on("weak")) {
    block.values["ranks"] = counts_of(block, "ranks", environment.ranks);
  }
  block.values["pin"] = is_pinned(block, environment);
}

Plan make_plan(const Request& request, const Environment& environment,
               std::vector<InputFile> inputs) {
  Plan plan;
  plan.workloads = request.workloads;
  plan.environment = environment;
  plan.inputs = std::move(inputs);
  plan.shard = parse_shard(request.sweep_wide.given<std::string>("shard").value_or(""));

  Planner planner(plan);
  for (const Block& block : request.blocks) {
    try {
      planner.add_block(block);
    } catch (const InputError& error) {
      if (block.origin.empty()) throw;
      throw InputError("{}: {}", block.origin, error.what());
    }
  }
  allow_auto_rounds(plan.series, planner.runs());
  tell_jobs_apart(plan.jobs);
  settle_questions(plan.jobs);
  check_comparisons(plan);
  check_seeds_are_used(request, plan);
  plan.order_seed = order_seed(request, plan);
  plan.runs = interleave(plan.series, plan.order_seed);
  return plan;
}

}  // namespace boardbench::plan

#include "analysis/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/tables.hpp"
#include "plan/questions.hpp"

namespace boardbench::analysis {
namespace {

constexpr std::size_t fewest_seeds = 10;
constexpr double microseconds = 1e6;

std::optional<SearchAdvice> advise_on_restarts(const SummaryRow& row,
                                               const std::set<Attempt>& sample) {
  const AttemptLog* log = row.job().parts.attempt_log;
  if (log == nullptr || row.status == Status::wrong) return std::nullopt;
  const auto advice = log->tasks_missing_from(sample).empty() ? advise(sample) : std::nullopt;
  if (!advice) return std::nullopt;
  const auto& cutoff = advice->cutoff;
  return {{&row, "steps", *advice, cutoff ? log->options_for(cutoff->limit, cutoff->budget) : ""}};
}

/// One setting of a program, under all of its seeds and on all the problems of its set.
using SeededProgram = std::vector<const SummaryRow*>;

std::vector<SeededProgram> seeded_programs(const Summary& summary) {
  using Key = std::tuple<std::size_t, std::string, std::optional<int>, std::string, Setting, int>;
  std::map<Key, std::size_t> places;
  std::vector<SeededProgram> programs;
  for (const SummaryRow& row : summary) {
    const Job& job = row.job();
    if (!job.place.workload->starts_programs || !job.place.replicate) continue;
    const Key key{job.place.block, job.method,  job.size, describe(plan::params_on_set(job)),
                  row.setting,     row.platform};
    const auto [place, is_new] = places.try_emplace(key, programs.size());
    if (is_new) programs.emplace_back();
    programs[place->second].push_back(&row);
  }
  return programs;
}

/// Of a seed's measured runs, the one with the median time. Null if it has none.
const RunRecord* typical_run(const SummaryRow& row) {
  std::vector<const RunRecord*> runs = row.runs;
  std::erase_if(runs, [](const RunRecord* run) { return run->timing != Timing::measured; });
  std::ranges::sort(runs, {}, &RunRecord::time_s);
  return runs.empty() ? nullptr : runs[(runs.size() - 1) / 2];
}

/// `attempts` are in microseconds. One run that the machine held up looks like a heavy tail, so a
/// cutoff in time must cut several.
std::optional<Advice> advise_in_seconds(const std::set<Attempt>& attempts) {
  constexpr int fewest_cut = 5;
  std::optional<Advice> advice = advise(attempts);
  if (!advice) return std::nullopt;
  advice->uncut_cost = advice->uncut_cost.times(1 / microseconds);
  std::optional<Cutoff>& cutoff = advice->cutoff;
  const auto is_cut = [&](const Attempt& attempt) { return attempt.cost > cutoff->limit; };
  if (cutoff && std::ranges::count_if(attempts, is_cut) < fewest_cut) cutoff.reset();
  if (!cutoff) return advice;
  cutoff->limit /= microseconds;
  cutoff->budget /= microseconds;
  cutoff->cost = cutoff->cost.times(1 / microseconds);
  return advice;
}

/// In nodes if every seed counted them, since those do not depend on the machine.
std::optional<SearchAdvice> advise_on_seeds(const SeededProgram& rows) {
  std::map<std::string, std::uint64_t> problems;
  std::set<Attempt> in_time;
  std::set<Attempt> in_nodes;
  for (const SummaryRow* row : rows) {
    if (row->status >= Status::failed) return std::nullopt;
    const RunRecord* run = typical_run(*row);
    if (run == nullptr) continue;
    const Job& job = row->job();
    const std::uint64_t problem = problems.try_emplace(job.problem, problems.size()).first->second;
    const auto seed = static_cast<std::uint64_t>(*job.place.replicate);
    const bool solved = run->status == Status::ok;
    in_time.insert({problem, seed, std::round(run->time_s() * microseconds), solved});
    const auto nodes = solved ? job.yield_of(*run).nodes : run->results.at("nodes").number();
    if (nodes >= 0) in_nodes.insert({problem, seed, *nodes, solved});
  }
  if (in_time.size() < fewest_seeds * problems.size()) return std::nullopt;
  const bool has_nodes = in_nodes.size() == in_time.size();
  const std::optional<Advice> advice = has_nodes ? advise(in_nodes) : advise_in_seconds(in_time);
  if (!advice) return std::nullopt;
  return {{rows.front(), has_nodes ? "nodes" : "seconds", *advice}};
}

}  // namespace

std::vector<SearchAdvice> advise_searches(const Summary& summary, const plan::History& history) {
  std::vector<SearchAdvice> searches;
  std::set<const Job*> seen;
  for (const SummaryRow& row : summary) {
    const auto sample = history.attempts.find(row.job().number);
    if (sample == history.attempts.end() || !seen.insert(&row.job()).second) continue;
    if (const auto found = advise_on_restarts(row, sample->second)) searches.push_back(*found);
  }
  for (const SeededProgram& rows : seeded_programs(summary)) {
    if (const auto found = advise_on_seeds(rows)) searches.push_back(*found);
  }
  return searches;
}

std::string sentence_of(const SearchAdvice& search) {
  const Advice& advice = search.advice;
  const bool has_restarts = search.row->job().parts.attempt_log != nullptr;
  if (!advice.cutoff) {
    if (!advice.some_gave_up) return {};
    return fmt::format("No cutoff is shown to help; more {}, or longer ones, may find one.",
                       has_restarts ? "restarts" : "runs");
  }
  const auto shown = [&](double cost) {
    const bool is_whole = search.unit != "seconds" || cost >= 100;
    return is_whole ? fmt::format("{:.0f}", cost) : fmt::format("{:.3g}", cost);
  };
  return fmt::format(
      "The best cutoff is {1} {0}, a gain of {2:.1f}x: with {3}, expect {4} {0} for each solution "
      "in place of {5}{6}.",
      search.unit, shown(advice.cutoff->limit), advice.cutoff->gain.value,
      has_restarts ? search.options : "a new seed after each cutoff",
      shown(advice.cutoff->cost.value), shown(advice.uncut_cost.value),
      advice.unsolved_problems > 0 ? ", on the problems that were solved at all" : "");
}

const Table& cutoffs_table() {
  using enum Type;
  static const Table table{
      "cutoffs.csv",
      {job_identity_columns().front(),
       series_column(),
       setting_columns().back(),
       {"unit", text, "Of the cutoff and the costs: `steps`, `nodes` or `seconds`"},
       {"attempts", integer, "The restarts or seeds that the advice rests on"},
       {"problems", integer, "The problems that those were made at"},
       {"unsolved_problems", integer, "Those that are left out, since no attempt solved them"},
       {"uncut_cost", real, "The cost of each success without a cutoff"},
       {"uncut_cost_low", real},
       {"uncut_cost_high", real},
       {"cutoff", real, "When to start afresh; empty if no cutoff is shown to help"},
       {"cost", real, "The cost of each success with that cutoff"},
       {"cost_low", real},
       {"cost_high", real},
       {"gain", ratio, "`uncut_cost` over `cost`"},
       {"gain_low", ratio},
       {"gain_high", ratio},
       {"options", text, "For restarts, the options that put the cutoff into effect"}}};
  return table;
}

Row cutoffs_row(const SearchAdvice& search) {
  const Advice& advice = search.advice;
  Row row{{"job", search.row->job().number},
          {"series", search.row->number},
          {"platform", only_if(search.row->platform > 0, search.row->platform)},
          {"unit", search.unit},
          {"attempts", advice.attempts},
          {"problems", advice.problems},
          {"unsolved_problems", advice.unsolved_problems},
          {"options", search.options}};
  row += estimate_cells("uncut_cost", advice.uncut_cost);
  if (!advice.cutoff) return row;
  return row + Row{{"cutoff", advice.cutoff->limit}} + estimate_cells("cost", advice.cutoff->cost) +
         estimate_cells("gain", advice.cutoff->gain);
}

}  // namespace boardbench::analysis

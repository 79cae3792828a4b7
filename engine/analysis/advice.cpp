#include "analysis/advice.hpp"

#include <fmt/format.h>

#include "analysis/tables.hpp"

namespace boardbench::analysis {

std::vector<SearchAdvice> advise_searches(const Summary& summary, const plan::History& history) {
  std::vector<SearchAdvice> searches;
  std::set<const Job*> seen;
  for (const SummaryRow& row : summary) {
    const auto sample = history.attempts.find(row.job().number);
    const AttemptLog* log = row.job().parts.attempt_log;
    if (log == nullptr || sample == history.attempts.end() || row.status == Status::wrong) continue;
    if (!seen.insert(&row.job()).second || !log->tasks_missing_from(sample->second).empty())
      continue;
    const std::optional<Advice> advice = advise(sample->second);
    if (!advice) continue;
    const auto& cutoff = advice->cutoff;
    searches.push_back(
        {&row, *advice, cutoff ? log->options_for(cutoff->limit, cutoff->budget) : ""});
  }
  return searches;
}

std::string sentence_of(const SearchAdvice& search) {
  const Advice& advice = search.advice;
  if (!advice.cutoff) {
    if (!advice.some_gave_up) return {};
    return "No cutoff is shown to help; more restarts, or longer ones, may find one.";
  }
  return fmt::format(
      "The best cutoff is {:.0f} steps, a gain of {:.1f}x: with {}, expect {:.0f} steps for each "
      "solution in place of {:.0f}{}.",
      advice.cutoff->limit, advice.cutoff->gain.value, search.options, advice.cutoff->cost.value,
      advice.uncut_cost.value,
      advice.unsolved_problems > 0 ? ", on the problems that were solved at all" : "");
}

const Table& cutoffs_table() {
  using enum Type;
  static const Table table{
      "cutoffs.csv",
      {job_identity_columns().front(),
       {"attempts", integer, "The attempts that the advice rests on"},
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
       {"options", text, "The options that put the cutoff into effect"}}};
  return table;
}

Row cutoffs_row(const SearchAdvice& search) {
  const Advice& advice = search.advice;
  Row row{{"job", search.row->job().number},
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

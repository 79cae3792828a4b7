#include "analysis/problem_sets.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "plan/questions.hpp"

namespace boardbench::analysis {
namespace {

using ByProblem = std::map<std::string_view, const Entrant*>;

/// One set's variants, in the plan's order, each with its entrant on every problem.
class Variants {
 public:
  void add(const Entrant& entrant) {
    const Job& job = entrant.job();
    const Variant variant{job.place.block, job.method, describe(plan::variant_params(job)),
                          entrant.first().setting};
    // A block may list one program twice, to race it against itself.
    const int copy = copies_[{variant, job.problem}]++;
    const auto [place, is_new] = places_.try_emplace({variant, copy}, all_.size());
    if (is_new) all_.emplace_back();
    all_[place->second][job.problem] = &entrant;
  }

  [[nodiscard]] const std::vector<ByProblem>& all() const { return all_; }

 private:
  using Variant = std::tuple<std::size_t, std::string, std::string, Setting>;

  std::map<std::pair<Variant, std::string_view>, int> copies_;
  std::map<std::pair<Variant, int>, std::size_t> places_;
  std::vector<ByProblem> all_;
};

/// The longest of the variants' limits, so that a shorter one earns no smaller penalty. Nothing if
/// any has none.
std::optional<double> common_limit(const std::vector<Entrant>& entrants) {
  double longest = 0;
  for (const Entrant& entrant : entrants) {
    const std::optional<double> limit = entrant.first().series->time_limit;
    if (!limit) return std::nullopt;
    longest = std::max(longest, *limit);
  }
  return longest;
}

double longest_run_s(const std::vector<Entrant>& entrants) {
  double longest = 0;
  for (const Entrant& entrant : entrants) {
    for (const SummaryRow* row : entrant.rows) {
      for (const RunRecord* run : row->runs) longest = std::max(longest, run->wall_s);
    }
  }
  return longest;
}

/// A shard's time is that of only some tasks, and a merged run has none.
bool has_whole_times(const Entrant& entrant) {
  return std::ranges::none_of(entrant.rows, [](const SummaryRow* row) {
    return std::ranges::any_of(row->runs, [](const RunRecord* run) {
      return run->status == Status::partial || run->timing == Timing::merged;
    });
  });
}

/// Without a time limit there is no PAR2, and the longest run stands in for the limit in ratios.
void give_scores(std::vector<Entrant>& entrants) {
  const std::optional<double> limit = common_limit(entrants);
  const double penalty_s = 2 * (limit ? *limit : longest_run_s(entrants));
  for (Entrant& entrant : entrants) {
    Score& score = entrant.score.emplace(Score{.penalty_s = penalty_s});
    double sum_s = 0;
    for (const auto& [problem, total] : problem_totals(entrant)) {
      ++score.problems;
      score.solved += 2 * total.successes >= total.runs ? 1 : 0;
      sum_s += total.mean_s();
    }
    if (limit && has_whole_times(entrant)) score.par2_s = sum_s / score.problems;
  }
}

/// With no problem to score them on, the entrants keep one problem's rows and get an empty score.
ScoredSet score_set(const std::vector<ByProblem>& variants, const Disputes& disputes) {
  ScoredSet set{std::vector<Entrant>(variants.size()), {}};
  for (const auto& entry : variants.front()) {
    const std::string_view problem = entry.first;
    if (!disputes.about(entry.second->job()).empty()) {
      set.disputed.emplace_back(problem);
    } else if (std::ranges::all_of(variants, [&](auto& own) { return own.contains(problem); })) {
      for (std::size_t index = 0; index < variants.size(); ++index) {
        std::ranges::copy(variants[index].at(problem)->rows,
                          std::back_inserter(set.entrants[index].rows));
      }
    }
  }
  if (!set.entrants.front().rows.empty()) {
    give_scores(set.entrants);
    return set;
  }
  for (std::size_t index = 0; index < variants.size(); ++index) {
    set.entrants[index] = {variants[index].begin()->second->rows, Score{}};
  }
  return set;
}

}  // namespace

std::vector<ScoredSet> score_sets(const std::vector<Entrant>& entrants, const Disputes& disputes) {
  std::map<std::tuple<std::string_view, int, int, int>, std::size_t> places;
  std::vector<Variants> sets;
  for (const Entrant& entrant : entrants) {
    const SummaryRow& row = entrant.first();
    if (row.job().problem.empty()) continue;
    const auto [place, is_new] = places.try_emplace(
        {row.job().problem_set, row.setting.ranks, row.setting.threads, row.platform}, sets.size());
    if (is_new) sets.emplace_back();
    sets[place->second].add(entrant);
  }
  std::vector<ScoredSet> scored;
  scored.reserve(sets.size());
  for (const Variants& variants : sets) scored.push_back(score_set(variants.all(), disputes));
  return scored;
}

Words crashes_of(const Entrant& entrant) {
  std::set<std::string> problems;
  for (const SummaryRow* row : entrant.rows) {
    if (row->status == Status::failed) problems.insert(row->job().problem);
  }
  return {problems.begin(), problems.end()};
}

}  // namespace boardbench::analysis

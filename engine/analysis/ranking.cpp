#include "analysis/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "analysis/problem_sets.hpp"
#include "plan/pairing.hpp"
#include "plan/questions.hpp"

namespace boardbench::analysis {
namespace {

using MethodKey = std::tuple<const Workload*, std::string, std::string>;
/// The first job in which each method was wrong.
using WrongMethods = std::map<MethodKey, const Job*>;

MethodKey method_key(const Job& job) {
  return {job.place.workload, job.method, describe(plan::variant_params(job))};
}

std::optional<std::string> why_disqualified(const Entrant& entrant, const WrongMethods& wrong) {
  if (const auto found = wrong.find(method_key(entrant.job())); found != wrong.end()) {
    const Job& job = *found->second;
    if (!job.problem.empty()) return "wrong on " + job.problem;
    return job.size ? fmt::format("wrong at size {}", *job.size) : "wrong";
  }
  const auto any_row = [&](const auto& test) { return std::ranges::any_of(entrant.rows, test); };
  if (!entrant.score) {
    if (any_row([](auto* row) { return row->status == Status::failed; })) return "failed";
    if (any_row([](auto* row) { return row->runs.empty(); })) {
      return "dropped after an earlier timeout";
    }
  }
  if (const SummaryRow* row = entrant.timed_out_row()) {
    return fmt::format("timed out after {:g} s",
                       row->series->time_limit.value_or(row->runs[0]->wall_s));
  }
  const bool has_tried =
      any_row([](auto* row) { return row->time || row->status > Status::partial; });
  return only_if<std::string>(has_tried && !cost_of(entrant), "no success");
}

/// Names each standing by what sets it apart. A seed is named only where an entrant has just one.
void describe_settings(std::span<Standing> standings) {
  std::vector<Row> settings;
  std::map<std::string, std::set<std::string>> values;
  for (const Standing& standing : standings) {
    const SummaryRow& row = standing.entrant.first();
    Row& cells = settings.emplace_back(row.job().label_cells);
    cells.cells.erase("method");
    if (standing.entrant.seeds() > 1) cells.cells.erase("seed");
    if (standing.entrant.score) cells.cells.erase("problem");
    for (const Axis& axis : axes()) {
      if (!row.job().follows(axis, row.setting)) continue;
      cells.cells[axis.name()] = axis.of(row.setting).empty() ? "auto" : axis.of(row.setting);
    }
    for (const auto& [column, cell] : cells.cells) {
      if (!cell.empty()) values[column].insert(cell.text());
    }
  }
  for (std::size_t index = 0; index < standings.size(); ++index) {
    std::erase_if(settings[index].cells,
                  [&](const auto& cell) { return values[cell.first].size() < 2; });
    standings[index].setting = describe(settings[index]);
  }
}

bool is_certainly_above_one(const std::optional<Estimate>& ratio) {
  return ratio && ratio->interval && ratio->interval->low > 1;
}

std::string missing_replicates(const Entrant& rival, const Entrant& first) {
  const Replicates replicates = replicates_between(rival, first);
  if (replicates == Replicates::problems) {
    return fmt::format("a verdict needs {} problems", fewest_pairs);
  }
  if (replicates == Replicates::rounds) {
    return fmt::format("a verdict needs {} rounds; see --repeat", fewest_pairs);
  }
  if (std::max(rival.seeds(), first.seeds()) < fewest_pairs) {
    return fmt::format("a verdict needs {0} seeds; try --seed 1..{0}, or more", fewest_pairs);
  }
  return "a verdict needs more seeds that both have";
}

/// Ranks those of a question that have a time and a success.
class Contest {
 public:
  explicit Contest(std::span<Standing> field) : field_(field) {
    // Any pair may end up being told apart, so all pairs share the chance of error.
    const auto pairs = static_cast<double>(field.size() * (field.size() - 1)) / 2;
    for (const Standing& standing : field) tail_ = std::min(tail_, standing.entrant.first().tail());
    tail_ /= std::max(1.0, pairs);
  }

  void decide(bool had_rivals) {
    if (field_.front().entrant.score) {
      order_by_score();
    } else {
      order_by_ratio();
    }
    bool follows_slower = false;
    for (Standing& rival : field_.subspan(1)) {
      judge(rival, follows_slower);
      follows_slower = follows_slower || rival.verdict == Verdict::slower;
    }
    judge_first(had_rivals);
    give_places();
  }

  /// Sets every ratio against this one of the field.
  void compare_with(const Standing& baseline) {
    for (Standing& standing : field_) {
      standing.ratio = &standing == &baseline ? Estimate{1} : ratio(standing, baseline);
    }
  }

 private:
  [[nodiscard]] std::optional<Estimate> ratio(const Standing& above, const Standing& below,
                                              Startup startup = Startup::left_out) const {
    return ratio_of(above.entrant, below.entrant, replicates_between(above.entrant, below.entrant),
                    tail_, startup);
  }

  /// By PAR2, or else by the problems solved and then by time. The time for each success alone
  /// would reward giving up at once.
  void order_by_score() {
    std::ranges::stable_sort(field_, {}, [](const Standing& standing) {
      const Score& score = standing.entrant.score.value();
      return std::tuple(score.par2_s, -score.solved, cost_of(standing.entrant));
    });
    compare_with(field_.front());
  }

  void order_by_ratio() {
    put_best_first();
    std::ranges::stable_sort(field_.subspan(1), {}, [](const Standing& standing) {
      return standing.ratio ? standing.ratio->value : 0;
    });
  }

  /// Paired ratios decide, and typical times only say where to start. Medians of ratios need not be
  /// transitive. Where each that is tried has a faster rival, the one that is least beaten leads.
  void put_best_first() {
    constexpr std::size_t most_tries = 16;
    const auto ratio_to_tried = [](const Standing& one) {
      return one.ratio ? one.ratio->value : 1;
    };
    std::map<Standing*, double> least_ratios;
    Standing* next =
        &*std::ranges::min_element(field_, {}, [](auto& one) { return cost_of(one.entrant); });
    while (next != nullptr && least_ratios.size() < most_tries) {
      compare_with(*next);
      least_ratios[next] = ratio_to_tried(*std::ranges::min_element(field_, {}, ratio_to_tried));
      next = nullptr;
      for (Standing& one : field_) {
        const double to_beat = next != nullptr ? ratio_to_tried(*next) : 1;
        if (ratio_to_tried(one) < to_beat && !least_ratios.contains(&one)) next = &one;
      }
    }
    Standing* const best =
        std::ranges::max_element(least_ratios, {}, [](auto& one) { return one.second; })->first;
    std::rotate(field_.data(), best, best + 1);
    compare_with(field_.front());
  }

  /// Erratic times must not lift a series above a faster one that is certainly not the best.
  void judge(Standing& rival, bool follows_slower) const {
    if (!rival.ratio || !rival.ratio->interval) {
      rival.reason = missing_replicates(rival.entrant, field_.front().entrant);
      rival.lacks_replicates = true;
    } else if (is_overturned_by_startup(rival)) {
      rival.reason = "counting the start-up would change the verdict";
    } else if (is_certainly_above_one(rival.ratio)) {
      rival.verdict = Verdict::slower;
    } else if (rival.entrant.score && rival.ratio->excludes(1)) {
      rival.reason = "the score and the typical problem disagree on the order";
    } else if (follows_slower) {
      rival.reason = fmt::format("some times scatter too widely; add {}",
                                 rival.entrant.score ? "problems" : "rounds or seeds");
      rival.lacks_replicates = true;
    } else {
      rival.verdict = Verdict::tied;
    }
  }

  /// Whether the start-up would put a slower rival ahead, or would part two that are tied.
  [[nodiscard]] bool is_overturned_by_startup(const Standing& rival) const {
    const Estimate counted = ratio(rival, field_.front(), Startup::counted).value();
    if (is_certainly_above_one(rival.ratio)) return counted.value <= 1;
    return counted.excludes(1) && !rival.ratio->excludes(1);
  }

  void judge_first(bool had_rivals) {
    Standing& first = field_.front();
    const auto rivals = field_.subspan(1);
    const auto open = std::ranges::find(rivals, Verdict::undecided, &Standing::verdict);
    if (rivals.empty()) {
      const std::size_t replicates =
          std::max(first.entrant.rows.size(), first.entrant.first().samples.size());
      const bool is_sure = had_rivals && replicates >= fewest_pairs;
      first.verdict = is_sure ? Verdict::best : Verdict::undecided;
      first.reason = had_rivals ? "every other is disqualified" : "it has no rival";
    } else if (std::ranges::count(rivals, Verdict::tied, &Standing::verdict) > 0) {
      first.verdict = Verdict::tied;
    } else if (open != rivals.end()) {
      first.reason = open->reason;
      first.lacks_replicates = open->lacks_replicates;
    } else {
      first.verdict = Verdict::best;
    }
  }

  void give_places() {
    const Standing* leader = &field_.front();
    for (std::size_t index = 0; index < field_.size(); ++index) {
      Standing& standing = field_[index];
      bool shares = standing.verdict == Verdict::tied && index > 0;
      if (shares) leader = &field_.front();
      if (standing.verdict == Verdict::slower && leader->verdict == Verdict::slower) {
        const auto behind = ratio(standing, *leader);
        shares = behind && behind->interval && !is_certainly_above_one(behind);
        if (shares) standing.reason = fmt::format("tied for place {}", leader->place.value());
      }
      if (!shares) leader = &standing;
      standing.place = shares ? leader->place : static_cast<int>(index + 1);
    }
  }

  std::span<Standing> field_;
  double tail_ = fixed_tail;
};

const Standing* named_baseline(std::span<const Standing> field) {
  std::vector<const Standing*> planned;
  for (const Standing& standing : field) planned.push_back(&standing);
  std::ranges::sort(planned, {}, [](const Standing* one) { return one->entrant.first().number; });
  std::vector<plan::Candidate> candidates;
  std::optional<std::string> text;
  for (const Standing* standing : planned) {
    const SummaryRow& row = standing->entrant.first();
    candidates.push_back({row.series, &row.setting});
    if (!text) text = row.series->baseline;
  }
  const auto named = text ? plan::find_baseline(*text, candidates) : std::nullopt;
  return named ? planned[*named] : nullptr;
}

void decide(Ranking& ranking, const WrongMethods& wrong) {
  std::vector<Standing>& standings = ranking.standings;
  describe_settings(standings);
  for (Standing& standing : standings) {
    if (const auto why = why_disqualified(standing.entrant, wrong)) {
      standing.verdict = Verdict::disqualified;
      standing.reason = *why;
    } else if (!ranking.dispute.empty()) {
      standing.reason = ranking.dispute;
    } else if (standing.entrant.score && standing.entrant.score->problems == 0) {
      standing.reason = "no problem has an agreed answer from every variant";
    } else if (!cost_of(standing.entrant)) {
      standing.reason = "it has no measured time";
    }
  }
  const auto is_ranked = [](const Standing& standing) { return standing.reason.empty(); };
  const std::span unranked(std::stable_partition(standings.begin(), standings.end(), is_ranked),
                           standings.end());
  std::ranges::stable_sort(unranked, {}, &Standing::verdict);
  const std::span field(standings.data(), standings.size() - unranked.size());
  if (field.empty()) return;

  Contest contest(field);
  contest.decide(!unranked.empty() && unranked.front().verdict == Verdict::disqualified);
  const Standing* named = named_baseline(field);
  ranking.is_named = named != nullptr;
  ranking.baseline = &(ranking.is_named ? *named : field.front()).entrant.first();
  if (ranking.is_named) contest.compare_with(*named);
}

}  // namespace

std::vector<Ranking> rank(const Summary& summary) {
  WrongMethods wrong;
  for (const SummaryRow& row : summary) {
    if (row.status == Status::wrong) wrong.try_emplace(method_key(row.job()), &row.job());
  }
  const Disputes disputes(summary);
  std::vector<Entrant> entrants = entrants_of(summary);
  std::vector<Ranking> rankings;
  for (ScoredSet& set : score_sets(entrants, disputes)) {
    Ranking& ranking = rankings.emplace_back();
    ranking.disputed = std::move(set.disputed);
    for (Entrant& entrant : set.entrants) ranking.standings.push_back({std::move(entrant)});
  }
  std::map<std::tuple<std::string_view, int, int, int>, std::size_t> places;
  for (Entrant& entrant : entrants) {
    const SummaryRow& row = entrant.first();
    const auto [place, is_new] = places.try_emplace(
        {row.job().question, row.setting.ranks, row.setting.threads, row.platform},
        rankings.size());
    if (is_new) rankings.emplace_back().dispute = disputes.about(row.job());
    rankings[place->second].standings.push_back({std::move(entrant)});
  }
  for (Ranking& ranking : rankings) decide(ranking, wrong);
  return rankings;
}

}  // namespace boardbench::analysis

#include "workloads/sudoku/remarks.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "workloads/sudoku/cutoff.hpp"

namespace boardbench::sudoku {
namespace {

// The report takes the same sample.
constexpr std::uint64_t fewest_restarts = 10;
constexpr std::uint64_t sampled_puzzles = 100;
constexpr std::uint64_t sampled_restarts = 20'000;

std::string on_restarting(const Search& search, std::vector<Endings> puzzles) {
  const auto is_stuck = [](Endings restarts) {
    return std::ranges::count(restarts, Outcome::unsolved, &Ending::outcome) > 0;
  };
  const std::size_t left_out = std::erase_if(
      puzzles, [](Endings restarts) { return std::ranges::none_of(restarts, &Ending::is_solved); });
  if (puzzles.empty()) return {};
  const std::optional<Advice> advice = advise(puzzles);
  if (!advice) {
    return std::ranges::any_of(puzzles, is_stuck)
               ? "No cutoff is shown to help; more --restarts or --max-steps may find one."
               : "";
  }
  const bool needs_budget = advice->budget > static_cast<double>(search.max_steps);
  return fmt::format(
      "The best cutoff is {0} steps, a gain of {1:.1f}x: with --policy fixed --policy-steps "
      "{0}{2}, "
      "expect {3:.0f} steps for each solution in place of {4:.0f}{5}.",
      advice->cutoff, advice->without / advice->steps,
      needs_budget ? fmt::format(" --max-steps {:.0f}", advice->budget) : "", advice->steps,
      advice->without, left_out > 0 ? ", on the puzzles that were solved at all" : "");
}

/// "2 (puzzle 4 on line 5, puzzle 7 on line 8)".
std::string count_and_name(const Study& study, const std::vector<std::uint64_t>& puzzles) {
  constexpr std::size_t most_named = 5;
  if (puzzles.empty()) return "0";
  Words names;
  for (const std::uint64_t puzzle :
       std::span(puzzles).first(std::min(puzzles.size(), most_named))) {
    names.push_back("puzzle " + study.name_of_puzzle(puzzle));
  }
  if (puzzles.size() > most_named) names.emplace_back("and more that --show lists");
  return fmt::format("{} ({})", puzzles.size(), fmt::join(names, ", "));
}

std::string on_solutions(const Study& study, const std::vector<Endings>& puzzles) {
  std::vector<std::uint64_t> none;
  std::vector<std::uint64_t> several;
  std::vector<std::uint64_t> open;
  for (std::uint64_t puzzle = 0; puzzle < puzzles.size(); ++puzzle) {
    const Ending& ending = puzzles[puzzle].front();
    if (ending.has_several) {
      several.push_back(puzzle);
    } else if (!ending.is_solved()) {
      (ending.outcome == Outcome::unsolvable ? none : open).push_back(puzzle);
    }
  }
  return fmt::format("Puzzles with one solution: {}. With several: {}. With none: {}.{}",
                     puzzles.size() - none.size() - several.size() - open.size(),
                     count_and_name(study, several), count_and_name(study, none),
                     open.empty() ? "" : " Out of steps: " + count_and_name(study, open) + '.');
}

}  // namespace

std::optional<Logbook> logbook_for(const Study& study) {
  const Search& search = study.search;
  if (!search.puzzles) return std::nullopt;
  if (search.count_solutions > 1) return Logbook(study.puzzles, 1, 1);
  const bool could_restart = search.strategy->takes_policy && search.policy == Policy::none;
  if (!could_restart || search.restarts < fewest_restarts) return std::nullopt;
  const std::uint64_t stride = (study.puzzles + sampled_puzzles - 1) / sampled_puzzles;
  const std::uint64_t each = sampled_restarts / std::min(study.puzzles, sampled_puzzles);
  return Logbook(study.puzzles, stride, std::min(search.restarts, each));
}

std::string remark_on(const Study& study, const Logbook& logbook) {
  const std::vector<Endings> puzzles = logbook.read();
  if (puzzles.empty()) return {};
  return study.search.count_solutions > 1 ? on_solutions(study, puzzles)
                                          : on_restarting(study.search, puzzles);
}

}  // namespace boardbench::sudoku

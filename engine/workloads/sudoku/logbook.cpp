#include "workloads/sudoku/logbook.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace boardbench::sudoku {
namespace {

constexpr std::uint64_t fewest_restarts = 10;
constexpr std::uint64_t sampled_puzzles = 100;
constexpr std::uint64_t sampled_restarts = 20'000;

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

}  // namespace

std::unique_ptr<Logbook> Logbook::open(const Study& study) {
  const Search& search = study.search;
  if (!search.puzzles) return nullptr;
  if (search.count_solutions > 1) return std::make_unique<Logbook>(study, 1, 1);
  const bool could_restart = search.strategy->takes_policy && search.policy == Policy::none;
  if (!could_restart || search.restarts < fewest_restarts) return nullptr;
  const std::uint64_t stride = (study.puzzles + sampled_puzzles - 1) / sampled_puzzles;
  const std::uint64_t each = sampled_restarts / std::min(study.puzzles, sampled_puzzles);
  return std::make_unique<Logbook>(study, stride, std::min(search.restarts, each));
}

std::uint64_t Logbook::size() const { return (study_.puzzles + stride_ - 1) / stride_ * restarts_; }

std::unique_ptr<TaskList> Logbook::split() {
  endings_.resize(size());
  return sudoku::split(study_.search, [this](const Restart& restart) { note(restart); });
}

/// Each restart has a place of its own, so threads need no lock.
void Logbook::note(const Restart& restart) {
  const std::uint64_t puzzle = restart.number / study_.search.restarts;
  const std::uint64_t number = restart.number % study_.search.restarts;
  if (number >= restarts_ || puzzle % stride_ != 0) return;
  endings_[puzzle / stride_ * restarts_ + number] = {restart.steps, restart.outcome,
                                                     restart.solutions > 1, /*is_noted=*/true};
}

std::vector<Attempt> Logbook::noted() const {
  std::vector<Attempt> attempts;
  for (std::uint64_t place = 0; place < endings_.size(); ++place) {
    const Ending& ending = endings_[place];
    if (!ending.is_noted) continue;
    attempts.push_back({place / restarts_ * stride_, place % restarts_,
                        static_cast<double>(ending.steps), ending.outcome == Outcome::solved});
  }
  return attempts;
}

std::set<std::uint64_t> Logbook::tasks_missing_from(const std::set<Attempt>& known) const {
  std::set<std::uint64_t> tasks;
  auto next = known.begin();
  for (std::uint64_t puzzle = 0; puzzle < study_.puzzles; puzzle += stride_) {
    for (std::uint64_t number = 0; number < restarts_; ++number) {
      if (next != known.end() && next->problem == puzzle && next->number == number) {
        ++next;
      } else {
        tasks.insert(task_of(study_.search, puzzle * study_.search.restarts + number));
      }
    }
  }
  return tasks;
}

std::string Logbook::options_for(double cutoff, double budget) const {
  std::string options = fmt::format("--policy fixed --policy-steps {:.0f}", cutoff);
  if (budget > static_cast<double>(study_.search.max_steps)) {
    options += fmt::format(" --max-steps {:.0f}", budget);
  }
  return options;
}

std::string Logbook::describe_solutions() const {
  if (endings_.empty() || !std::ranges::all_of(endings_, &Ending::is_noted)) return {};
  std::vector<std::uint64_t> none;
  std::vector<std::uint64_t> several;
  std::vector<std::uint64_t> unknown;
  for (std::uint64_t puzzle = 0; puzzle < endings_.size(); ++puzzle) {
    const Ending& ending = endings_[puzzle];
    if (ending.has_several_solutions) {
      several.push_back(puzzle);
    } else if (ending.outcome != Outcome::solved) {
      (ending.outcome == Outcome::unsolvable ? none : unknown).push_back(puzzle);
    }
  }
  return fmt::format(
      "Puzzles with one solution: {}. With several: {}. With none: {}.{}",
      endings_.size() - none.size() - several.size() - unknown.size(),
      count_and_name(study_, several), count_and_name(study_, none),
      unknown.empty() ? "" : " Out of steps: " + count_and_name(study_, unknown) + '.');
}

}  // namespace boardbench::sudoku

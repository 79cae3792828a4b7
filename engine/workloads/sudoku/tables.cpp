#include "workloads/sudoku/tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "workloads/sudoku/shapes.hpp"

namespace boardbench::sudoku {
namespace {

using enum Type;

const Column job_column{"job", integer, "As in `jobs.csv`"};
const Column strategy_column{"strategy", text, "The job's method"};
const Column puzzle_column{"puzzle", integer, "From 0; the empty grid is puzzle 0"};
const Column line_column{"line", integer, "Where the puzzle starts in its file"};
const Column outcome_column{"outcome", text,
                            "`solved`, `unsolved` (out of steps) or `unsolvable` (proved so)"};

/// A table of the recording pass, with the columns that name a restart.
Table restart_table(std::string file, const Columns& others) {
  const Columns first{job_column,
                      {"size", integer, "As in `jobs.csv`"},
                      strategy_column,
                      puzzle_column,
                      {"restart", integer, "From 0, for each puzzle"}};
  return {std::move(file), combine({first, others}), {"job", "puzzle", "restart"}};
}

}  // namespace

std::string column_of(const Parameter& parameter) {
  std::string name(parameter.name);
  std::ranges::replace(name, '-', '_');
  return name;
}

Columns job_columns() {
  Columns columns{
      {"seed", integer, "The seed of all the job's randomness"},
      {"fresh_seed", integer, "1 if the program drew the seed"},
      {"restarts", integer, "The restarts of each puzzle; empty for a race"},
      {"max_steps", integer, "The budget of each restart", 1, "max steps"},
      {"instance", text, "`empty`, a percentage such as `45% given`, or a puzzle file's name"},
      {"puzzles", integer, "The number of puzzles"},
      {"givens", integer, "The percentage given, if the puzzles were generated"},
      {"policy", text, "The restart policy"},
      {"policy_steps", integer, "The policy's unit of steps", 1, "policy steps"},
      {"race", integer, "1 for a race"},
      box_column(),
      {"count_solutions", integer, "How many solutions `exact` looks for", 2, "up to"},
  };
  for (const Parameter& parameter : parameters()) {
    columns.push_back({column_of(parameter), real,
                       fmt::format("`--{}`, for `{}`", parameter.name, parameter.strategy)});
  }
  return columns;
}

Columns run_columns() {
  return {
      strategy_column,
      {"instance", text, "As in `jobs.csv`"},
      {"seed", integer, "The job's seed; for a race, the repeat's"},
      {"restarts", integer, "Over all puzzles; for a race, the walkers of all its puzzles"},
      {"solved", integer, "The restarts that solved their puzzle; for a race, the puzzles won"},
      {"unsolvable", integer, "The restarts on a puzzle that was proved to have no solution"},
      {"steps", integer, "The sum over all restarts; for a race, over the winners"},
      {"checksum", text, "`h` and 16 hex digits: a sum of hashes of the restarts' results"},
      {"winner", integer, "The winning walker of a race on one puzzle"},
      {"solutions", integer, "The sum of the solutions that `exact` found", 2},
      {"fewest_steps", integer, "The sum of that column of `sudoku_races.csv`", 3},
  };
}

Columns listed_columns() {
  return {{"solved", text},
          {"unsolvable"},
          {"solutions"},
          {.name = "mean_steps", .heading = "mean steps"},
          {.name = "mean_fewest_steps", .heading = "fewest steps"},
          {.name = "grids_per_s", .type = rate, .heading = "grids/s"}};
}

const Table& restarts_table() {
  static const Table table = restart_table(
      "sudoku_restarts.csv",
      {{"solved", integer, "0 or 1"},
       {"steps", integer, "The moves that were tried; for `exact`, the guesses"},
       {"start_collisions", integer,
        "The first collision score; empty for an unsolvable puzzle and for `exact`"},
       {"final_collisions", integer, "The last collision score"},
       {"grid", text, "In reading order, with `/` between rows, and spaces above size 9"},
       line_column,
       {"seconds", seconds, "The restart's wall time, for jobs with puzzles or givens"},
       outcome_column,
       {"solutions", integer, "How many `exact` found, up to `--count-solutions`", 2}});
  return table;
}

const Table& curves_table() {
  static const Table table =
      restart_table("sudoku_curves.csv", {{"step", integer, "From 0 to the restart's last"},
                                          {"collisions", integer, "The score from that step on"}});
  return table;
}

const Table& races_table() {
  static const Table table{
      "sudoku_races.csv",
      {{"run", integer, "As in `sudoku_runs.csv`"},
       job_column,
       {"threads", integer, "The number of walkers"},
       {"repeat", integer, "As in `sudoku_runs.csv`"},
       {"seed", integer, "The repeat's seed"},
       puzzle_column,
       line_column,
       outcome_column,
       {"winner", integer, "The walker's restart number; empty if nobody won"},
       {"steps", integer, "The winner's steps"},
       {"seconds", seconds, "The time until the race was decided"},
       {"fewest_steps", integer,
        "The least steps that any of its walkers needs; the budget if nobody won", 3}}};
  return table;
}

}  // namespace boardbench::sudoku

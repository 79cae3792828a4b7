// A job of either workload, and what the rest of a sweep needs to know about it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sweep/plan/options.hpp"
#include "workloads/queens/kernels/problem.hpp"
#include "workloads/sudoku/search/restart.hpp"
#include "workloads/sudoku/search/search.hpp"

namespace boardbench::sweep {

constexpr std::string_view name_of(sudoku::Policy policy) {
  return sudoku::policy_names[static_cast<std::size_t>(policy)];
}

constexpr std::string_view name_of(sudoku::Outcome outcome) {
  return sudoku::outcome_names[static_cast<std::size_t>(outcome)];
}

struct SudokuWork {
  sudoku::Search job;
  std::string instance = "empty";
  std::uint64_t puzzles = 1;
  std::optional<int> givens;
  /// What `job.puzzles` points to if there are `givens`. It is empty until `prepare` fills it.
  std::shared_ptr<std::vector<sudoku::Puzzle>> generated;
  bool fresh_seed = false;
  bool race = false;
  std::uint64_t rows = 0;  ///< How many restarts the recording pass covers.
  std::uint64_t curves = 0;

  [[nodiscard]] std::uint64_t all_restarts() const { return puzzles * job.restarts; }
  /// Where a puzzle starts in its file, if it has one.
  [[nodiscard]] std::optional<int> line_of(std::uint64_t puzzle) const;
};

struct Job {
  std::uint64_t number = 0;
  std::variant<queens::Problem, SudokuWork> work;
  std::optional<double> time_limit;

  [[nodiscard]] const queens::Problem* queens() const {
    return std::get_if<queens::Problem>(&work);
  }
  [[nodiscard]] const SudokuWork* sudoku() const { return std::get_if<SudokuWork>(&work); }
  [[nodiscard]] Workload workload() const;
  [[nodiscard]] int size() const;
  [[nodiscard]] std::string_view method() const;
  [[nodiscard]] int revision() const;
  [[nodiscard]] bool vectorised() const;
  [[nodiscard]] bool is_race() const { return sudoku() != nullptr && sudoku()->race; }
  [[nodiscard]] bool has_pass() const { return sudoku() != nullptr && sudoku()->rows > 0; }
};

/// A few words for logs: "queens 17 simd depth 4".
std::string describe(const Job& job);

/// Generates the job's instances, if it has any and they are not there yet. False if stopped.
bool prepare(const Job& job, int threads, const std::stop_token& stop);

std::unique_ptr<TaskList> split(const Job& job);

/// What is wrong with the tally of a whole job, judged by itself.
std::optional<std::string> find_fault(const Job& job, const Tally& tally);

}  // namespace boardbench::sweep

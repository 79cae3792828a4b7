#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/job.hpp"
#include "workloads/sudoku/search/restart.hpp"
#include "workloads/sudoku/search/search.hpp"

namespace boardbench::sudoku {

constexpr std::string_view name_of(Policy policy) {
  return policy_names[static_cast<std::size_t>(policy)];
}
constexpr std::string_view name_of(Outcome outcome) {
  return outcome_names[static_cast<std::size_t>(outcome)];
}

/// Puzzles that are made before the first run of any job that shares them.
struct GeneratedPuzzles {
  int percent_given = 0;
  std::vector<Puzzle> puzzles;
  std::atomic<std::uint64_t> made = 0;
};

/// A search, and what the options say about it beyond that.
struct Study {
  Search search;
  std::string instance = "empty";
  std::uint64_t puzzles = 1;
  std::shared_ptr<GeneratedPuzzles> generated;  ///< If set, it holds `search.puzzles`.
  bool fresh_seed = false;
  bool race = false;
  std::uint64_t rows = 0;  ///< How many restarts the recording pass covers.
  std::uint64_t curves = 0;
  Row choices;  ///< The parameters and budgets that were asked for.

  [[nodiscard]] std::uint64_t all_restarts() const { return puzzles * search.restarts; }
  /// Where a puzzle starts in its file, if it has one.
  [[nodiscard]] std::optional<int> line_of(std::uint64_t puzzle) const;
};

/// Independent restarts.
class RestartsJob : public Job {
 public:
  explicit RestartsJob(Study study);

  [[nodiscard]] std::unique_ptr<TaskList> split() const override;
  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override;
  [[nodiscard]] Row answer(const RunRecord& run, int repeat) const override;
  [[nodiscard]] std::unique_ptr<TaskList> preparation() const override;
  [[nodiscard]] std::optional<Attachment> attachment() const override;
  [[nodiscard]] std::unique_ptr<Pass> make_pass(Shard shard, const Device* device) const override;
  [[nodiscard]] bool show(const ShowRequest& request) const override;
  [[nodiscard]] Row summarise(const Findings& findings) const override;
  [[nodiscard]] std::uint64_t results_in(const Tally& tally) const override;

 protected:
  /// The listed cells for `tries` restarts or races.
  [[nodiscard]] Row list_totals(const Totals& totals, std::uint64_t tries) const;
  [[nodiscard]] Cell solutions_in(const Totals& totals) const;

  Study study_;
};

}  // namespace boardbench::sudoku

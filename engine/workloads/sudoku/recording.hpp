// The untimed passes that turn a job's restarts into text.
#pragma once

#include <memory>

#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// A pass over the shard's part of a job's first restarts.
class RestartPass : public Pass {
 public:
  RestartPass(const Study& study, std::uint64_t restarts, Shard shard)
      : study_(study), restarts_(restarts), shard_(shard) {}

  [[nodiscard]] std::uint64_t size() const override;
  [[nodiscard]] std::uint64_t bytes_per_task() const override;
  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded,
                                                         const Tally& timed) const override;

 protected:
  [[nodiscard]] const Study& study() const { return study_; }
  /// The flat numbers of the restarts of one of its tasks.
  [[nodiscard]] Range restarts_at(std::uint64_t position) const;

 private:
  const Study& study_;
  std::uint64_t restarts_;
  Shard shard_;
};

/// Gives restart rows and curve rows.
std::unique_ptr<Pass> make_row_pass(const Job& job, const Study& study, Shard shard);

}  // namespace boardbench::sudoku

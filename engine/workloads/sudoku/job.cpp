#include "workloads/sudoku/job.hpp"

#include <fmt/format.h>

#include "workloads/sudoku/logbook.hpp"
#include "workloads/sudoku/recording.hpp"
#include "workloads/sudoku/tables.hpp"

namespace boardbench::sudoku {
namespace {

class RestartsJob final : public TaskJob {
 public:
  explicit RestartsJob(Study study) : study_(std::move(study)), logbook_(Logbook::open(study_)) {
    study_.describe(*this);
    cure_for_long_tasks = "run more restarts or puzzles, or cut long restarts short with --policy";
    parts.pass = {
        study_.rows > 0 ? PassKind::rows : PassKind::none,
        {&restarts_table(), &curves_table()},
        [this](Shard shard, const Device*) { return make_row_pass(*this, study_, shard); }};
    parts.show = [this](const ShowRequest& asked) { return show_restarts(*this, study_, asked); };
    parts.shown_columns = shown_columns();
    if (!study_.search.strategy->complete) {
      parts.attempt_log = logbook_.get();
    } else if (logbook_) {
      parts.remark = [this] { return logbook_->describe_solutions(); };
    }
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    return logbook_ ? logbook_->split() : sudoku::split(study_.search);
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override {
    const Totals totals = read_totals(tally);
    if (totals.restarts == tries) return find_invalid_grids(totals);
    return fmt::format("{} restarts ran, not {}", totals.restarts, tries);
  }

  [[nodiscard]] Row answer(const RunRecord& run, int /*repeat*/) const override {
    return study_.answer(run);
  }

  /// To prove that a puzzle has no solution is to answer it.
  [[nodiscard]] Yield yield_of(const RunRecord& run) const override {
    const Totals totals = read_totals(run.tally);
    return {totals.solved + totals.unsolvable, static_cast<double>(totals.steps)};
  }

  [[nodiscard]] Row summarise(const Findings& findings) const override {
    if (findings.good == nullptr) return {};
    const Totals totals = read_totals(findings.good->tally);
    Row row = study_.list_totals(totals, tries);
    if (findings.median_s) {
      row += {{"grids_per_s", static_cast<double>(totals.solved) / *findings.median_s}};
    }
    return row;
  }

 private:
  Study study_;
  std::unique_ptr<Logbook> logbook_;
};

}  // namespace

std::unique_ptr<Job> make_restarts(Study study) {
  return std::make_unique<RestartsJob>(std::move(study));
}

}  // namespace boardbench::sudoku

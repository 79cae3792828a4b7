#include "workloads/sudoku/job.hpp"

#include "core/system/log.hpp"
#include "run/recording.hpp"
#include "workloads/sudoku/recording.hpp"
#include "workloads/sudoku/tables.hpp"

namespace boardbench::sudoku {
namespace {

class RestartsJob final : public TaskJob {
 public:
  explicit RestartsJob(Study study) : study_(std::move(study)) {
    study_.describe(*this);
    cure_for_long_tasks = "run more restarts or puzzles, or cut long restarts short with --policy";
    parts.pass = {study_.rows > 0 ? PassKind::rows : PassKind::none,
                  {&restarts_table(), &curves_table()},
                  [this](Shard shard, const Device*) {
                    return make_restart_pass(*this, study_, study_.rows, Style::csv, shard);
                  }};
    parts.show = [this](const ShowRequest& request) { return show(request); };
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    return sudoku::split(study_.search);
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
  [[nodiscard]] bool show(const ShowRequest& request) const {
    const std::uint64_t count = std::min(request.flags.get<Number>("show"), tries);
    const Style style = request.flags.is_on("one-line") ? Style::one_line : Style::drawn;
    const Totals totals =
        read_totals(run::print_pass(*make_restart_pass(*this, study_, count, style, {}), request));
    if (const std::uint64_t others = totals.restarts - totals.solved; others > 0) {
      log::warn_even_if_quiet(fmt::format(
          "{} of the {} grids shown are not solutions: {} ran out of steps, {} have no solution",
          others, totals.restarts, others - totals.unsolvable, totals.unsolvable));
    }
    if (const auto fault = find_invalid_grids(totals)) log::error("{}", *fault);
    return totals.invalid == 0;
  }

  Study study_;
};

}  // namespace

std::unique_ptr<Job> make_restarts(Study study) {
  return std::make_unique<RestartsJob>(std::move(study));
}

}  // namespace boardbench::sudoku

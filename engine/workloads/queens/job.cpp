#include "workloads/queens/job.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "core/csv.hpp"
#include "core/system/log.hpp"
#include "workloads/queens/kernels/answer.hpp"
#include "workloads/queens/kernels/boards.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/opencl/device.hpp"
#include "workloads/queens/opencl/tasks.hpp"
#include "workloads/queens/question.hpp"
#include "workloads/queens/workload.hpp"

namespace boardbench::queens {
namespace {

/// From here on `parity` is far ahead of every backtracking kernel.
constexpr int least_size_for_parity = 17;

std::string draw_board(std::uint64_t number, std::span<const int> columns) {
  std::string text = fmt::format("Solution {}\n", number);
  for (const int queen : columns) {
    for (int column = 0; column < std::ssize(columns); ++column) {
      text += column == queen ? "Q " : "* ";
    }
    text.back() = '\n';
  }
  return text + '\n';
}

bool show_boards(int size, const ShowRequest& request) {
  const auto count = request.flags.get<Number>("show");
  std::uint64_t shown = 0;
  for_each_board(size, request.stop, [&](std::span<const int> columns) {
    request.print(draw_board(++shown, columns));
    return shown < count;
  });
  if (shown == 0 && !request.stop.stop_requested()) log::info("size {} has no solution", size);
  return true;
}

/// Two sizes down, since odd and even boards differ in cost. Work grows like the size's factorial.
std::optional<SmallerInstance> smaller_instance_of(const Problem& problem) {
  constexpr int step = 2;
  constexpr int smallest_worth_timing = 10;
  if (problem.size - step < smallest_worth_timing) return std::nullopt;
  const auto make = [problem] {
    Problem less{
        .size = problem.size - step, .kernel = problem.kernel, .distinct = problem.distinct};
    less.split_depth = default_split_depth(*less.kernel, less.size);
    return make_job(less);
  };
  return SmallerInstance{
      make, [](int size, int smaller) { return std::pow(1.0 * size / smaller, step); }};
}

class CountJob final : public TaskJob {
 public:
  CountJob(const Problem& board, std::optional<Audit> audit) : problem_(board), audit_(audit) {
    const Kernel& kernel = *board.kernel;
    size = board.size;
    method = kernel.name;
    revision = board.revision;
    description = fmt::format("queens {} {}", board.size, method);
    if (kernel.has_depth) description += fmt::format(" depth {}", board.split_depth);
    question = question_of(board.size, board.distinct);
    if (!kernel.vectorised) fixed_axes = {{"isa", "scalar"}};
    label_cells = {{"split_depth", only_if(kernel.has_depth, board.split_depth)}};
    job_cells = label_cells + Row{{"distinct", board.distinct}};
    // An audit holds a worker of each route.
    memory_per_thread = (audit ? 2 : 1) * queens::memory_per_thread(board);
    cure_for_long_tasks =
        kernel.has_depth ? "split deeper, with --split-depth" : "count a larger board";
    if (kernel.has_depth && board.size >= least_size_for_parity) {
      cure_for_long_runs = "--kernel parity counts a board this large many times as fast";
    }
    add_parts();
    if (audit) job_cells += {{"audit", audit->percent}, {"seed", audit->seed}};
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    return audited(queens::split(problem_));
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override {
    return queens::find_fault(problem_, tally);
  }

  [[nodiscard]] Row answer(const RunRecord& run, int /*repeat*/) const override {
    Row row{{"kernel", method}, {"checked", published_total(problem_.size).has_value()}};
    if (run.status != Status::ok) return row;
    const Answer found = read_answer(problem_, run.tally);
    return row + Row{{"solutions", found.solutions}, {"distinct", found.distinct}};
  }

  [[nodiscard]] Yield yield_of(const RunRecord& run) const override {
    return {.nodes = only_if(run.tally.nodes > 0, static_cast<double>(run.tally.nodes))};
  }

  [[nodiscard]] Row summarise(const Findings& findings) const override {
    Row row = Job::summarise(findings);
    if (findings.pass != nullptr) {
      row += {{"audited", describe_recount(*findings.pass, findings.runs.front()->tasks)}};
    }
    return row;
  }

 private:
  class CountDevice final : public Device {
   public:
    CountDevice(const CountJob& job, opencl::Setup setup) : job_(job), setup_(std::move(setup)) {}

    [[nodiscard]] std::string name() const override { return setup_.device.name; }
    [[nodiscard]] std::unique_ptr<TaskList> split() const override {
      return job_.audited(opencl::split(setup_, job_.problem_));
    }

   private:
    const CountJob& job_;
    opencl::Setup setup_;
  };

  void add_parts() {
    parts.breakdown = {&first_row_table(),
                       [this](const Tally& tally) { return first_row_rows(tally); },
                       [this](const Tally& tally) { return first_row_line(tally); }};
    parts.smaller = smaller_instance_of(problem_);
    parts.audit = {audit_.value_or(Audit{}), {&audit_table()}, [this] {
                     return make_auditor(*this, problem_);
                   }};
    parts.show = [this](const ShowRequest& request) { return show_boards(problem_.size, request); };
    if (!opencl::can_count(problem_)) return;
    parts.open_device = [this](std::string_view name) {
      return std::make_unique<CountDevice>(*this, opencl::prepare(name, problem_.size));
    };
  }

  [[nodiscard]] std::string first_row_rows(const Tally& tally) const {
    std::string rows;
    int column = 0;
    for (const std::uint64_t solutions : read_answer(problem_, tally).first_row) {
      Csv(rows).row(number, size, method, ++column, solutions);
    }
    return rows;
  }

  [[nodiscard]] std::string first_row_line(const Tally& tally) const {
    if (!problem_.kernel->counts_first_row) return {};
    return fmt::format("By first-row column: {}",
                       fmt::join(read_answer(problem_, tally).first_row, " "));
  }

  [[nodiscard]] std::unique_ptr<TaskList> audited(std::unique_ptr<TaskList> tasks) const {
    return audit_ ? with_hashes(std::move(tasks), *audit_) : std::move(tasks);
  }

  Problem problem_;
  std::optional<Audit> audit_;
};

}  // namespace

std::unique_ptr<TaskJob> make_job(const Problem& problem, std::optional<Audit> audit) {
  return std::make_unique<CountJob>(problem, audit);
}

}  // namespace boardbench::queens

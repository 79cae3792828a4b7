#include "workloads/queens/job.hpp"

#include <fmt/ranges.h>

#include "core/csv.hpp"
#include "core/system/log.hpp"
#include "workloads/queens/kernels/answer.hpp"
#include "workloads/queens/kernels/boards.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/opencl/device.hpp"
#include "workloads/queens/opencl/tasks.hpp"
#include "workloads/queens/workload.hpp"

namespace boardbench::queens {
namespace {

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

class CountJob final : public Job {
 public:
  CountJob(const Problem& problem, std::optional<Audit> audit) : problem_(problem), audit_(audit) {
    const Kernel& kernel = *problem.kernel;
    size = problem.size;
    method = kernel.name;
    revision = problem.revision;
    description = fmt::format("queens {} {}", problem.size, method);
    if (kernel.has_depth) description += fmt::format(" depth {}", problem.split_depth);
    problem_key = "queens";
    vectorised = kernel.vectorised;
    label = {{"split_depth", only_if(kernel.has_depth, problem.split_depth)}};
    parameters = label + Row{{"distinct", problem.distinct}};
    answer_table = &first_row_table();
    if (!audit) return;
    parameters += {{"audit", audit->percent}, {"seed", audit->seed}};
    pass_tables = {&audit_table()};
    pass_kind = PassKind::check;
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    return audited(queens::split(problem_));
  }

  [[nodiscard]] bool uses_devices() const override { return opencl::can_count(problem_); }

  [[nodiscard]] std::unique_ptr<Device> open_device(std::string_view name) const override {
    return std::make_unique<CountDevice>(*this, opencl::prepare(name, problem_.size));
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

  /// An audit holds a worker of each route.
  [[nodiscard]] std::uint64_t memory_per_thread() const override {
    return (audit_ ? 2 : 1) * queens::memory_per_thread(problem_);
  }

  /// Two sizes down, since odd and even boards differ in cost.
  [[nodiscard]] std::unique_ptr<Job> smaller() const override {
    constexpr int smallest_worth_timing = 10;
    Problem less{
        .size = problem_.size - 2, .kernel = problem_.kernel, .distinct = problem_.distinct};
    if (less.size < smallest_worth_timing) return nullptr;
    less.split_depth = default_split_depth(*less.kernel, less.size);
    return make_job(less);
  }

  [[nodiscard]] std::unique_ptr<Pass> make_pass(Shard shard, const Device* device) const override {
    return make_audit_pass(*this, audit_.value(), shard,
                           device != nullptr ? device->split() : split(),
                           split_for_audit(problem_));
  }

  [[nodiscard]] bool show(const ShowRequest& request) const override {
    const auto count = request.flags.get<Number>("show");
    std::uint64_t shown = 0;
    for_each_board(problem_.size, request.stop, [&](std::span<const int> columns) {
      request.print(draw_board(++shown, columns));
      return shown < count;
    });
    if (shown == 0 && !request.stop.stop_requested()) log::info("size {} has no solution", *size);
    return true;
  }

  [[nodiscard]] std::string answer_rows(const Tally& tally) const override {
    std::string rows;
    int column = 0;
    for (const std::uint64_t solutions : read_answer(problem_, tally).first_row) {
      Csv(rows).row(number, size, method, ++column, solutions);
    }
    return rows;
  }

  [[nodiscard]] Row summarise(const Findings& findings) const override {
    Row row = Job::summarise(findings);
    if (findings.pass != nullptr) {
      row += {{"audited", describe_audit(*findings.pass, findings.runs.front()->tasks)}};
    }
    return row;
  }

  [[nodiscard]] std::string footnote(const Tally& tally) const override {
    if (!problem_.kernel->counts_first_row) return {};
    return fmt::format("By first-row column: {}",
                       fmt::join(read_answer(problem_, tally).first_row, " "));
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

  [[nodiscard]] std::unique_ptr<TaskList> audited(std::unique_ptr<TaskList> tasks) const {
    return audit_ ? with_fingerprints(std::move(tasks), *audit_) : std::move(tasks);
  }

  Problem problem_;
  std::optional<Audit> audit_;
};

}  // namespace

std::unique_ptr<Job> make_job(const Problem& problem, std::optional<Audit> audit) {
  return std::make_unique<CountJob>(problem, audit);
}

}  // namespace boardbench::queens

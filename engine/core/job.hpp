// All that the engine knows about a piece of work.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "core/option.hpp"
#include "core/pass.hpp"
#include "core/row.hpp"
#include "core/run.hpp"
#include "core/shard.hpp"
#include "core/tasks.hpp"

namespace boardbench {

struct Workload;

/// A processor other than the CPU, made ready for one job.
class Device {
 public:
  virtual ~Device() = default;
  [[nodiscard]] virtual std::string name() const = 0;
  /// The job's own tasks, with workers that run them on the device.
  [[nodiscard]] virtual std::unique_ptr<TaskList> split() const = 0;
};

/// The run that a job which times itself is asked for.
struct RunRequest {
  std::uint64_t run = 0;  ///< Its number; like `repeat`, 0 for a warm-up.
  int repeat = 0;
  const Setting& setting;
  std::stop_token stop;
  const Clock& clock;
};

struct RunResult {
  RunRecord record;     ///< It has timed out if it has not done all its tasks.
  std::string rows{};   ///< For the job's `detail_table`.
  std::string fault{};  ///< Why, if the record's status is `failed` or `wrong`.
};

/// What the runs of one setting found.
struct Findings {
  std::span<const RunRecord* const> runs;
  const RunRecord* good = nullptr;  ///< One whose status is `ok`.
  std::optional<double> median_s;
  const Tally* pass = nullptr;  ///< Of the job's recording pass, if that has run.
};

/// A request to print what a job finds.
struct ShowRequest {
  const Values& flags;  ///< The options of Scope::terminal, `show` among them.
  const Setting& setting;
  std::stop_token stop;
  std::function<void(std::string_view)> print;
};

/// A file that a job makes and the results folder keeps.
struct Attachment {
  std::string name;
  std::function<std::string()> text;  ///< To be called after the job's preparation.
};

/// A numbered list of tasks whose tallies add up to an answer. Only `split`, `find_fault` and
/// `answer` must be written; the other functions are for jobs that need them.
class Job {
 public:
  virtual ~Job() = default;

  // The planner fills these in.
  std::uint64_t number = 0;
  const Workload* workload = nullptr;

  std::optional<int> size;
  std::string method;
  int revision = 1;         ///< Raised whenever the task numbering or a task's result changes.
  std::string description;  ///< A few words for logs.
  /// Jobs of one size are compared if they agree in this, or if either leaves it empty.
  std::string problem_key;
  bool vectorised = false;
  bool times_itself = false;  ///< It is no sum of tasks, so `measure` takes the place of `split`.
  bool random_time = false;   ///< Its time is random by nature, so means are compared.

  // Rows of the workload's `job_columns`.
  Row parameters;  ///< For jobs.csv.
  Row label;       ///< Always shown beside its results.
  Row choices;     ///< Shown where jobs of its method differ in them.

  const Table* answer_table = nullptr;  ///< Takes its `answer_rows`.
  const Table* detail_table = nullptr;  ///< Takes the rows of `measure`.
  std::vector<const Table*> pass_tables;
  PassKind pass_kind = PassKind::none;

  [[nodiscard]] virtual std::unique_ptr<TaskList> split() const = 0;
  /// What is wrong with the tally of the whole job, judged by itself.
  [[nodiscard]] virtual std::optional<std::string> find_fault(const Tally& tally) const = 0;
  /// A run's cells in the workload's `run_columns`. Totals are for `ok` runs alone.
  [[nodiscard]] virtual Row answer(const RunRecord& run, int repeat) const = 0;

  // Before a run.

  /// Throws InputError if the job cannot run here in this setting.
  virtual void check(const Setting& /*setting*/) const {}
  /// An upper bound, in bytes, on what one worker allocates.
  [[nodiscard]] virtual std::uint64_t memory_per_thread() const { return 0; }
  /// Untimed tasks that must all be run first. Null if there are none, or none any more.
  [[nodiscard]] virtual std::unique_ptr<TaskList> preparation() const { return nullptr; }
  [[nodiscard]] virtual std::optional<Attachment> attachment() const { return std::nullopt; }
  /// The same work at a smaller size, from which an estimate can extrapolate; null if there is
  /// none. It is for work that grows like the factorial of the size.
  [[nodiscard]] virtual std::unique_ptr<Job> smaller() const { return nullptr; }

  // Other ways to run.

  [[nodiscard]] virtual bool uses_devices() const { return false; }
  /// Picks the device, compiles for it and proves it. Throws an InputError that names the cause.
  [[nodiscard]] virtual std::unique_ptr<Device> open_device(std::string_view /*name*/) const {
    throw std::logic_error("this job runs on the CPU alone");
  }
  [[nodiscard]] virtual RunResult measure(const RunRequest& /*request*/) const {
    throw std::logic_error("this job is a sum of tasks");
  }
  /// The recording pass over the shard's tasks. `device` is the one that was timed, or null.
  [[nodiscard]] virtual std::unique_ptr<Pass> make_pass(Shard /*shard*/,
                                                        const Device* /*device*/) const {
    return nullptr;
  }
  /// False if something that it showed is wrong.
  [[nodiscard]] virtual bool show(const ShowRequest& /*request*/) const { return true; }

  // After its runs.

  /// CSV rows for `answer_table`, from the tally of the whole job.
  [[nodiscard]] virtual std::string answer_rows(const Tally& /*tally*/) const { return {}; }
  /// Cells in the workload's `listed_columns`.
  [[nodiscard]] virtual Row summarise(const Findings& findings) const {
    return findings.good ? answer(*findings.good, 1) : Row{};
  }
  /// A line below the table of a sweep that has no other job.
  [[nodiscard]] virtual std::string footnote(const Tally& /*tally*/) const { return {}; }
  /// Why an `ok` run's time may mislead, with a remedy.
  [[nodiscard]] virtual std::optional<std::string> caveat(const RunRecord& /*run*/) const {
    return std::nullopt;
  }
  /// How many results a tally holds. The best of a method's choices takes least time for each.
  [[nodiscard]] virtual std::uint64_t results_in(const Tally& /*tally*/) const { return 1; }
};

}  // namespace boardbench

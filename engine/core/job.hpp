// All that the engine knows about a piece of work. A job is a list of tasks, or it times itself.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "core/parts.hpp"
#include "core/run.hpp"

namespace boardbench {

struct Workload;
namespace exec {
class Clock;
}

/// Where the planner put a job. It makes a copy of each for every seed and, with `--weak`, for
/// every number of workers.
struct Placement {
  const Workload* workload = nullptr;
  std::size_t block = 0;
  std::uint64_t original = 0;    ///< The number of the first copy.
  std::optional<int> replicate;  ///< Its seed's place in the list, if its work depends on a seed.
  std::optional<int> workers;    ///< Those that it is scaled for.
};

/// What a run that is `ok` achieved.
struct Yield {
  std::uint64_t successes = 1;    ///< Of the job's `tries`.
  std::optional<double> nodes{};  ///< Its own measure of work.
  Row results{};                  ///< Numbers under names that the user chose.
  /// The value on which all variants of the question must agree. Empty if there is none.
  std::string answer{};
  std::string caveat{};  ///< Why its time may mislead, with a remedy.
};

/// What the runs of one setting found.
struct Findings {
  std::span<const RunRecord* const> runs;
  const RunRecord* good = nullptr;  ///< One whose status is `ok`.
  std::optional<double> median_s;
  const Tally* pass = nullptr;  ///< Of the job's recording pass, if that has run.
};

class Job {
 public:
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  std::uint64_t number = 0;  ///< The planner fills in this and the next.
  Placement place;

  std::optional<int> size;
  std::string method;
  int revision = 1;         ///< Raised whenever the task numbering or a task's result changes.
  std::string description;  ///< A few words for logs.
  /// Only answers to one question are compared. A job that states none, such as a program without
  /// `--expect`, is compared only with others of its size that state none.
  std::string question;
  /// The file that it solves, from `--problems`, which is also among its `user_params`. The planner
  /// adds it to the question, as it does the values of the `question_params`.
  std::string problem;
  Words question_params;         ///< Those of the `user_params` that `--question` names.
  std::string problem_set;       ///< The question of the whole set, which the planner fills in.
  bool timed_by_metric = false;  ///< Its times come from `--time-from`, and not the wall clock.
  std::uint64_t tries = 1;       ///< The successes that the question asks of a run.

  Row job_cells;       ///< For jobs.csv, in the workload's `job_columns`.
  Row label_cells;     ///< Those that are always shown beside its results.
  Row method_options;  ///< Those that are shown where jobs of its method differ in them.
  Row user_params;     ///< Choices under names that the user chose, for parameters.csv.
  Row fixed_axes;      ///< The axes that it does not follow, and what stands for each.

  const Table* detail_table = nullptr;  ///< Takes rows from each run.
  Parts parts;
  Fingerprint fingerprint;  ///< Of its program, as it is now or as a folder recalls it.

  /// A run's cells in the workload's `run_columns`. Totals are for `ok` runs alone.
  [[nodiscard]] virtual Row answer(const RunRecord& run, int repeat) const = 0;
  /// By default every try succeeds, and the results are those that the run recorded.
  [[nodiscard]] virtual Yield yield_of(const RunRecord& run) const;
  /// Cells in the workload's `listed_columns`.
  [[nodiscard]] virtual Row summarise(const Findings& findings) const;
  /// Throws InputError if the job cannot run here in this setting.
  virtual void check(const Setting& /*setting*/) const {}

  /// Null for a job that times itself.
  [[nodiscard]] const TaskJob* as_tasks() const;
  /// Whether the axis makes a difference to the job, on the setting's device.
  [[nodiscard]] bool follows(const Axis& axis, const Setting& setting) const;

 private:
  Job() = default;
  friend class TaskJob;
  friend class SelfTimedJob;
};

/// A numbered list of tasks whose tallies combine into an answer. It can be scheduled, sharded,
/// checkpointed and estimated.
class TaskJob : public Job {
 public:
  TaskJob();

  std::uint64_t memory_per_thread = 0;  ///< An upper bound, in bytes, on what a worker allocates.
  std::string cure_for_long_tasks = "split the work into more tasks";
  std::string cure_for_long_runs;  ///< A far faster way to the same answer, if there is one.

  [[nodiscard]] virtual std::unique_ptr<TaskList> split() const = 0;
  /// What is wrong with the tally of the whole job, judged by itself.
  [[nodiscard]] virtual std::optional<std::string> find_fault(const Tally& tally) const = 0;
  /// How a run's tally contradicts an earlier one's. By default they must be equal.
  [[nodiscard]] virtual std::optional<std::string> disagreement(const Tally& tally,
                                                                const Tally& earlier) const;
};

/// The columns by which several tables name a job, a setting and a series.
Columns job_identity_columns();
Columns setting_columns();
Column series_column();
Row job_identity_row(const Job& job);

/// The timeline of the runs of every TaskJob.
const Table& tasks_table();

struct RunRequest {
  std::uint64_t run = 0;  ///< Its number; like `repeat`, 0 for a warm-up.
  int repeat = 0;
  const Setting& setting;
  std::stop_token interrupt;
  std::optional<double> time_limit;  ///< It starts with the job's own clock.
  const exec::Clock& clock;
};

/// A warning about one run.
struct Notice {
  std::string kind;
  std::string text;  ///< It goes on from "run 3 (the job) ".
};

struct RunResult {
  RunRecord record;     ///< It has timed out if it has not done all its tasks.
  std::string rows{};   ///< For the job's `detail_table`.
  std::string fault{};  ///< Why, if the record's status is `failed` or `wrong`.
  std::vector<Notice> notices{};
  /// It failed since its answer cannot be picked out of its output. `fault` shows the cure.
  bool is_unclear = false;
  std::map<std::string, std::string> files{};  ///< For the results folder: their texts, by name.
  Words written{};  ///< Those of the job's own files that the run or its scripts changed.
};

/// A race, or another program.
class SelfTimedJob : public Job {
 public:
  SelfTimedJob() = default;

  bool random_time = false;  ///< Each of its runs is another sample, so means are compared.

  [[nodiscard]] virtual RunResult measure(const RunRequest& request) const = 0;
};

/// Whether each of the job's runs is another sample.
bool has_random_time(const Job& job);

}  // namespace boardbench

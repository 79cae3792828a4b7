// What only some jobs have. A job hands out those parts that it has, and leaves the others empty.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/attempts.hpp"
#include "core/audit.hpp"
#include "core/fingerprint.hpp"
#include "core/option.hpp"
#include "core/pass.hpp"
#include "core/row.hpp"
#include "core/setting.hpp"
#include "core/shard.hpp"

namespace boardbench {

class TaskJob;

/// A processor other than the CPU, made ready for one job.
class Device {
 public:
  virtual ~Device() = default;
  [[nodiscard]] virtual std::string name() const = 0;
  /// The job's own tasks, with workers that run them on the device.
  [[nodiscard]] virtual std::unique_ptr<TaskList> split() const = 0;
};

/// Untimed work before the first run, whose outcome the results folder keeps as a file.
struct Preparation {
  std::function<std::unique_ptr<TaskList>()> tasks;  ///< Null once they have all been run.
  std::function<std::string()> file;
  std::function<std::string()> text;
};

/// The untimed pass after the last run.
struct PassSource {
  PassKind kind = PassKind::none;
  std::vector<const Table*> tables{};
  /// Over the shard's tasks. The device is the one that was timed, or null.
  std::function<std::unique_ptr<Pass>(Shard, const Device*)> make{};
};

/// An answer that has more to it than one row holds.
struct Breakdown {
  const Table* table = nullptr;
  std::function<std::string(const Tally&)> rows;
  /// A line below the table of a sweep that has no other job; it may be empty.
  std::function<std::string(const Tally&)> footnote;
};

/// The same work at a smaller size, from which an estimate can extrapolate.
struct SmallerInstance {
  std::function<std::unique_ptr<TaskJob>()> make;
  /// Work grows faster at larger sizes. This is the growth of the last step up to `size`, over that
  /// of the last step up to `smaller`.
  std::function<double(int size, int smaller)> growth_correction;
};

/// A request to print what a job finds.
struct ShowRequest {
  const Values& flags;  ///< The options of Scope::terminal, `show` among them.
  const Setting& setting;
  std::stop_token stop;
  std::function<void(std::string_view)> print;
  /// A row of `shown_columns` as text for `print`, from any thread. Null asks for a drawing.
  std::function<std::string(const Row&)> format_row{};
};

/// The user's program that runs a job's tasks. Both functions start a copy of it, and throw an
/// error that names the cause if it misbehaves.
struct TaskProgram {
  Words code_files;  ///< Those of its digests that cannot be its output.
  std::function<std::string()> read_first_line;  ///< Empty if it is missing, and that is allowed.
  /// Those of the witnesses that it finishes within so many seconds, with its answers.
  std::function<Witnesses(const Witnesses&, double budget_s, const std::stop_token&)> answer;
};

/// What a job needs to be audited. `audit_pass` makes a pass of it.
struct AuditSource {
  Audit sample;  ///< Of 0% if none was asked for with the count.
  std::vector<const Table*> tables;
  std::function<std::unique_ptr<Auditor>()> make_auditor;
};

struct Parts {
  std::optional<Preparation> preparation;
  PassSource pass;
  std::optional<AuditSource> audit;
  std::optional<Breakdown> breakdown;
  std::optional<SmallerInstance> smaller;
  /// Picks the device, compiles for it and proves it. Throws an InputError that names the cause.
  std::function<std::unique_ptr<Device>(std::string_view name)> open_device;
  /// False if something that it showed is wrong.
  std::function<bool(const ShowRequest&)> show;
  Columns shown_columns;  ///< Of what `show` prints in a `--format`; none if it only draws.
  /// Set if the job could start its attempts afresh, so that a cutoff can be advised.
  const AttemptLog* attempt_log = nullptr;
  /// What it has to say below the table once its runs are over; it may be empty.
  std::function<std::string()> remark;
  /// Of the files that the job's results depend on. A resumed sweep must find them unchanged.
  std::function<Digests()> digest_files;
  std::optional<TaskProgram> task_program;  ///< A job that has one also digests its files.
  /// Called once a sweep's runs are over, however they ended. It returns why it failed, if it did.
  /// `is_owed` says that it failed before this sweep was resumed, and so must be tried again.
  std::function<std::optional<std::string>(bool is_owed)> clean_up;
};

}  // namespace boardbench

// A workload turns options into jobs, and declares the tables that they write.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/job.hpp"
#include "core/option.hpp"
#include "core/row.hpp"

namespace boardbench {

/// A file that an option of Kind::files names.
struct InputFile {
  std::string source;  ///< As the user named it; `-` is standard input.
  std::string name;    ///< Unique in the sweep, and valid UTF-8.
  std::string copy;    ///< Its place in the results folder.
  std::string text;

  /// For messages.
  [[nodiscard]] const std::string& label() const { return source == "-" ? name : source; }
};

/// One of the copies of its jobs that a block asks for.
struct Copy {
  Number seed = 0;
  bool fresh_seed = false;
  Number workers = 1;  ///< With `--weak`, the work is this many times what was asked for.
};

enum class Seeded { no, yes };

/// The planner, as a workload sees it while it makes the jobs of a block.
class JobSink {
 public:
  virtual ~JobSink() = default;
  virtual void add(std::unique_ptr<Job> job) = 0;
  /// Has `add_jobs` add the same jobs for each copy. Seeded ones get a fresh seed if the block has
  /// none. A job that is added outside this has no seed, and cannot be scaled.
  virtual void for_each_copy(Seeded seeded, const std::function<void(const Copy&)>& add_jobs) = 0;

  virtual void warn(std::string message) = 0;
  /// Warns if the block sets an option that nothing in it uses. `user` is what would.
  virtual void warn_if_set(std::string_view option, std::string_view user) = 0;

  [[nodiscard]] virtual const InputFile& file(const std::string& source) const = 0;
  [[nodiscard]] virtual bool is_shard() const = 0;
  /// The revision to give the next job: an earlier one if a folder or the user asks for that.
  [[nodiscard]] virtual int revision(int latest) const = 0;
  /// The format version of the release that first made this plan.
  [[nodiscard]] virtual int planned_in_format() const = 0;
};

/// A line of `boardbench info`.
struct Method {
  std::string name;
  int revision = 1;
  std::string summary;
};

/// A registry's rows, which have these three members.
std::vector<Method> methods_in(const auto& registry) {
  std::vector<Method> methods;
  for (const auto& row : registry) {
    methods.push_back({std::string(row.name), row.revision, std::string(row.summary)});
  }
  return methods;
}

/// When a block is pinned without being asked. Left free, another program may use more CPUs than it
/// was given threads, which would falsify the speed-up.
enum class Pinned {
  on_request,
  in_studies,            ///< Unless it is a single count, which is compared with nothing.
  across_thread_counts,  ///< If it has several.
};

struct Workload {
  std::string name;  ///< Its command, its config block, and the start of NAME_runs.csv.
  std::string summary;
  std::string examples{};
  Options options;

  /// Fills in the defaults that depend on other options, and adds the block's jobs. Throws
  /// InputError for a combination that cannot run. It must not start any program.
  void (*add_jobs)(Values& values, JobSink& sink) = nullptr;

  Words idle_options{};  ///< General ones that do nothing for it, and that its help leaves out.
  std::string method_noun = "method";  ///< What it calls a job's method.
  std::vector<Method> methods{};

  Columns job_columns{};               ///< What it adds to jobs.csv.
  Columns run_columns{};               ///< What it adds to the columns of every run table.
  Columns listed_columns{};            ///< What it adds to the results that are printed.
  std::vector<const Table*> tables{};  ///< Its other tables.

  /// Its jobs are other programs, so a file can ask for them only with --allow-commands.
  bool starts_programs = false;
  Pinned pinned = Pinned::on_request;
};

using Workloads = std::span<const Workload* const>;

}  // namespace boardbench

// A plan: a request multiplied out into jobs, series and the order of their runs.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "plan/request.hpp"

namespace boardbench::plan {

/// All that a plan takes from outside its request. A resumed sweep uses the recorded one, so that
/// `all`, `best`, a fresh seed and each job's revision mean what they meant at the start.
struct Environment {
  int cores = 1;
  int ranks = 1;
  Words isas;  ///< Best first.
  std::uint64_t seed = 0;
  bool seed_is_fresh = false;
  int format = format_version;  ///< Of the release that first made the plan.
  std::vector<int>
      revisions{};  ///< By job. The last holds for all after it; none means the latest.
  std::map<std::uint64_t, Fingerprint> fingerprints{};  ///< By job number.
  std::optional<int> total_cores{};                     ///< Of all ranks, which may share theirs.
  double later_audit = 0;  ///< The percentage that `audit` has asked for since the runs ended.
};

/// When `--repeat auto` has had enough rounds.
struct AutoRepeat {
  static constexpr int fewest_rounds = 10;

  double precision = 0;  ///< As a share of the value.
  double budget_s = 0;
};

/// The runs of one job in one setting.
struct Series {
  const Job* job = nullptr;
  Setting setting;
  int repeats = 1;  ///< With `auto_repeat`, the most.
  int warmups = 0;
  bool carries_on = false;  ///< A time limit ends only a piece of its one run.
  bool drop_slow = false;
  std::optional<AutoRepeat> auto_repeat{};
  std::optional<double> time_limit{};
  std::optional<double> fail_above{};     ///< In percent.
  std::optional<std::string> baseline{};  ///< What names the series that it is compared with.
};

struct Run {
  std::size_t series = 0;  ///< An index into the plan's series.
  int repeat = 1;          ///< Its round.
};

struct Plan {
  Workloads workloads;
  Environment environment;
  std::vector<Block> blocks;  ///< With every option resolved, and inputs named by their copies.
  std::uint64_t order_seed = 0;
  bool uses_fresh_seed = false;
  std::optional<Shard> shard;
  std::vector<InputFile> inputs;
  std::vector<std::unique_ptr<Job>> jobs;
  std::vector<Series> series;
  std::vector<Run> runs;  ///< In the order of running. A run's number is its index plus one.
  std::set<std::string> warnings;

  [[nodiscard]] const Series& series_of(std::size_t run) const { return series[runs[run].series]; }
  [[nodiscard]] const Job& job_of(std::size_t run) const { return *series_of(run).job; }
  /// The plan's share of every job: all of it, unless it is a shard.
  [[nodiscard]] Shard share() const { return shard.value_or(Shard{}); }
};

/// The series that `--drop-slow` gives up on once this one has timed out, itself among them.
std::set<std::size_t> at_least_as_slow(const Plan& plan, const Series& slow);

/// Fills in the block's defaults, and what `all` and `best` mean in the environment.
void resolve(Block& block, const Environment& environment);

/// Checks the whole request and multiplies it out. `inputs` are its files, loaded.
Plan make_plan(const Request& request, const Environment& environment,
               std::vector<InputFile> inputs);

}  // namespace boardbench::plan

#include "plan/planner.hpp"

#include <algorithm>
#include <functional>

#include "core/error.hpp"
#include "plan/request.hpp"

namespace boardbench::plan {
namespace {

using Visit = std::function<void(const Setting&)>;

/// What the block lists for the axis. A name that is still there, such as `auto`, gives 0.
std::vector<Cell> listed_for(const Axis& axis, const Block& block) {
  const Value& value = block.values.at(axis.name());
  if (const auto* names = std::get_if<Words>(&value)) return {names->begin(), names->end()};
  const Numbers counts =
      std::holds_alternative<Numbers>(value)
          ? std::get<Numbers>(value)
          : expand_counts(*find_block_option(axis.name(), *block.workload), to_text(value), 0);
  return {counts.begin(), counts.end()};
}

void multiply(const Block& block, const Job& job, Setting setting,
              std::span<const Axis* const> left, const Visit& visit) {
  if (left.empty()) return visit(setting);
  const Axis& axis = *left.front();
  if (!job.follows(axis, setting)) {
    const Cell& fixed = job.fixed_axes.at(axis.name());
    if (!fixed.empty()) axis.set(setting, fixed);
    return multiply(block, job, setting, left.subspan(1), visit);
  }
  for (const Cell& value : listed_for(axis, block)) {
    axis.set(setting, value);
    multiply(block, job, setting, left.subspan(1), visit);
  }
}

/// Visits every setting that a resolved block asks of the job. An axis that does not apply to the
/// job, as ISAs do not to scalar code, gives one setting.
void for_each_setting(const Block& block, const Job& job, const Visit& visit) {
  std::vector<const Axis*> order;
  for (const Axis& axis : axes()) order.push_back(&axis);
  // The device comes first, since it decides which of the others apply.
  std::stable_partition(order.begin(), order.end(),
                        [](const Axis* axis) { return axis->needs == Axis::Needs::device; });
  multiply(block, job, {.isa = "", .pin = block.values.is_on("pin")}, order, visit);
}

Series series_for(const Job& job, const Block& block, bool is_shard) {
  // A problem that timed out must stay unsolved, or resuming would give it more time than others.
  const bool is_scored = !job.problem.empty() && !is_shard;
  const Values& values = block.values;
  Series series{.job = &job,
                .setting = {},
                .repeats = AutoRepeat::fewest_rounds,
                .warmups = static_cast<int>(values.get<Number>("warmup")),
                .carries_on = block.is_single_round() && job.as_tasks() != nullptr && !is_scored,
                .drop_slow = values.is_on("drop-slow"),
                .time_limit = values.given<double>("time-limit"),
                .fail_above = values.given<double>("fail-above"),
                .baseline = values.given<std::string>("baseline")};
  if (const auto* repeats = std::get_if<Number>(&values.at("repeat"))) {
    series.repeats = static_cast<int>(*repeats);
  } else {
    series.auto_repeat = {values.get<double>("precision") / 100, values.get<double>("budget")};
  }
  return series;
}

/// The numbers of workers that the block's jobs are scaled for, or one that says they are not.
std::vector<std::optional<int>> scales_of(const Values& values) {
  if (!values.is_on("weak")) return {std::nullopt};
  std::set<int> workers;
  for (const Number ranks : values.get<Numbers>("ranks")) {
    for (const Number threads : values.get<Numbers>("threads")) {
      workers.insert(static_cast<int>(ranks * threads));
    }
  }
  return {workers.begin(), workers.end()};
}

}  // namespace

Planner::Planner(Plan& plan) : plan_(plan) {
  for (const InputFile& input : plan.inputs) inputs_[input.source] = &input;
}

void Planner::add_block(const Block& block) {
  place_ = {block.workload, plan_.blocks.size(), 0, {}, {}};
  block_ = &plan_.blocks.emplace_back(block);
  resolve(*block_, plan_.environment);
  if (const Option* option = block_->why_no_count(); option != nullptr && plan_.shard) {
    throw InputError("--shard runs each job once, so {} cannot be {}", option->name,
                     to_text(block_->values.at(option->name)));
  }
  const std::size_t earlier_jobs = plan_.jobs.size();
  block_->workload->add_jobs(block_->values, *this);
  check_devices(std::span(plan_.jobs).subspan(earlier_jobs));
  warn_of_idle_options(std::span(plan_.jobs).subspan(earlier_jobs));
  name_inputs_by_their_copies();
}

void Planner::add(std::unique_ptr<Job> job) {
  job->number = plan_.jobs.size() + 1;
  job->place = place_;
  job->place.original = job->number - copied_jobs_;
  if (const auto& known = plan_.environment.fingerprints; known.contains(job->number)) {
    job->fingerprint = known.at(job->number);
  }
  if (plan_.shard && job->as_tasks() == nullptr) {
    throw InputError("--shard cannot be used with {}, which is no sum of tasks", job->description);
  }
  if (block_->values.is_on("weak") && !place_.workers) {
    throw InputError("--weak cannot be used with {}, whose work is fixed", job->description);
  }
  const double later_percent = plan_.environment.later_audit;
  if (job->parts.audit && std::max(job->parts.audit->sample.percent, later_percent) > 0) {
    job->parts.pass = audit_pass(*job->as_tasks(), later_percent);
  }
  Series series = series_for(*job, *block_, plan_.shard.has_value());
  for_each_setting(*block_, *job, [&](const Setting& setting) {
    series.setting = setting;
    if (!place_.workers || place_.workers == setting.workers()) add_series(series);
  });
  plan_.jobs.push_back(std::move(job));
}

void Planner::for_each_copy(Seeded seeded, const std::function<void(const Copy&)>& add_jobs) {
  const bool fresh_seed = seeded == Seeded::yes && draw_seed();
  const Numbers seeds = seeded == Seeded::yes ? block_->values.seeds() : Numbers{0};
  const std::size_t earlier_jobs = plan_.jobs.size();
  for (int replicate = 0; replicate < std::ssize(seeds); ++replicate) {
    for (const std::optional<int> workers : scales_of(block_->values)) {
      place_.replicate = only_if(seeded == Seeded::yes, replicate);
      place_.workers = workers;
      copied_jobs_ = plan_.jobs.size() - earlier_jobs;
      add_jobs({seeds[replicate], fresh_seed, static_cast<Number>(workers.value_or(1))});
    }
  }
  place_.replicate = place_.workers = std::nullopt;
  copied_jobs_ = 0;
}

bool Planner::draw_seed() {
  const Environment& environment = plan_.environment;
  const bool is_drawn = block_->values.try_emplace("seed", environment.seed).second;
  if (is_drawn && plan_.shard) {
    throw InputError("--shard needs an explicit --seed, so that all shards share one job");
  }
  plan_.uses_fresh_seed = plan_.uses_fresh_seed || is_drawn;
  return is_drawn ||
         (environment.seed_is_fresh && block_->values.seeds() == Numbers{environment.seed});
}

void Planner::warn(std::string message) { plan_.warnings.insert(std::move(message)); }

void Planner::warn_if_set(std::string_view option, std::string_view user) {
  Block plain{block_->workload, {}};
  plain.fill_defaults();
  const auto value = block_->values.find(option);
  if (value == block_->values.end()) return;
  if (plain.values.contains(option) && plain.values.at(value->first) == value->second) return;
  warn(fmt::format("{} does nothing here: it is for {}", option, user));
}

const InputFile& Planner::file(const std::string& source) const { return *inputs_.at(source); }

int Planner::revision(int latest) const {
  const std::vector<int>& revisions = plan_.environment.revisions;
  if (revisions.empty()) return latest;
  return std::clamp(revisions[std::min(plan_.jobs.size(), revisions.size() - 1)], 1, latest);
}

void Planner::add_series(const Series& series) {
  runs_ += series.repeats + series.warmups;
  if (runs_ > max_runs) {
    throw InputError("the plan has more than {} runs, warm-ups included; shorten a list or repeat",
                     max_runs);
  }
  plan_.series.push_back(series);
}

/// No job takes the CPU in place of a device without a word.
void Planner::check_devices(std::span<const std::unique_ptr<Job>> jobs) {
  const auto uses_devices = [](const auto& job) { return job->parts.open_device != nullptr; };
  const auto devices = block_->values.get<Words>("device");
  const auto on_cpu_alone = std::ranges::find_if_not(jobs, uses_devices);
  if (devices == Words{std::string(cpu_device)} || on_cpu_alone == jobs.end()) return;
  const std::string why =
      fmt::format("--device: {} runs on the CPU alone", (*on_cpu_alone)->method);
  const bool lists_cpu = std::ranges::count(devices, cpu_device) > 0;
  if (!lists_cpu && std::ranges::none_of(jobs, uses_devices)) throw InputError("{}", why);
  warn(why);
}

void Planner::warn_of_idle_options(std::span<const std::unique_ptr<Job>> jobs) {
  if (std::holds_alternative<Number>(block_->values.at("repeat"))) {
    for (const char* option : {"precision", "budget"}) warn_if_set(option, "--repeat auto");
  }
  const auto threads = block_->values.get<Numbers>("threads");
  if (threads.size() > 1 && std::ranges::count(threads, 1) == 0) {
    warn("there will be no speed-up, which needs a run on one thread; add 1 to --threads");
  }
  if (!block_->values.contains("time-limit")) warn_if_set("drop-slow", "a --time-limit");
  // A key at the top of a config is meant for those blocks that can use it.
  const auto has_tasks = [](const auto& job) { return job->as_tasks() != nullptr; };
  if (!block_->origin.empty() || std::ranges::any_of(jobs, has_tasks)) return;
  for (const Axis& axis : axes()) {
    if (axis.needs == Axis::Needs::tasks) warn_if_set(axis.name(), "jobs that are made of tasks");
  }
}

void Planner::name_inputs_by_their_copies() {
  for (const Option& option : block_->workload->options) {
    if (option.kind != Kind::files || !block_->values.contains(option.name)) continue;
    for (std::string& source : std::get<Words>(block_->values[option.name])) {
      source = file(source).copy;
    }
  }
}

}  // namespace boardbench::plan

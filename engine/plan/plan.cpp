#include "plan/plan.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/random.hpp"
#include "plan/settings.hpp"

namespace boardbench::plan {
namespace {

constexpr int most_auto_rounds = 1000;

Words resolve_isas(const Words& asked, const Environment& environment) {
  Words isas;
  for (const std::string& word : asked) {
    const Words meant = word == "all"    ? environment.isas
                        : word == "best" ? Words{environment.isas.front()}
                                         : Words{word};
    for (const std::string& isa : meant) {
      if (std::ranges::count(isas, isa) == 0) isas.push_back(isa);
    }
  }
  return isas;
}

Numbers counts_of(const Block& block, const std::string& name, int all) {
  return expand_counts(*find_block_option(name, *block.workload), to_text(block.values.at(name)),
                       all);
}

class Planner final : public JobSink {
 public:
  explicit Planner(Plan& plan) : plan_(plan) {
    for (const InputFile& input : plan.inputs) inputs_[input.source] = &input;
  }

  void add_block(const Block& block) {
    block_ = &plan_.blocks.emplace_back(block);
    resolve(*block_, plan_.environment);
    if (const Option* option = block_->find_repetition(); option != nullptr && plan_.shard) {
      throw InputError("--shard runs each job once, so {} cannot be {}", option->name,
                       to_text(block_->values.at(option->name)));
    }
    const std::size_t earlier_jobs = plan_.jobs.size();
    block_->workload->add_jobs(block_->values, *this);
    check_devices(std::span(plan_.jobs).subspan(earlier_jobs));
    name_inputs_by_their_copies();
  }

  /// `--repeat auto` may use the runs that the limit leaves.
  void allow_auto_rounds() {
    const auto is_auto = [](const Series& series) { return series.auto_repeat.has_value(); };
    const Number count = std::max<Number>(1, std::ranges::count_if(plan_.series, is_auto));
    const int more = static_cast<int>((max_runs - runs_) / count);
    for (Series& series : plan_.series) {
      if (is_auto(series)) series.repeats = std::min(most_auto_rounds, series.repeats + more);
    }
  }

  void add(std::unique_ptr<Job> job) override {
    job->number = plan_.jobs.size() + 1;
    job->workload = block_->workload;
    if (job->times_itself && plan_.shard) {
      throw InputError("--shard cannot be used with {}, which is no sum of tasks",
                       job->description);
    }
    Series series = series_for(*job, block_->values);
    for_each_setting(*block_, *job, [&](const Setting& setting) {
      series.setting = setting;
      add_series(series);
    });
    plan_.jobs.push_back(std::move(job));
  }

  void warn(std::string message) override { plan_.warnings.insert(std::move(message)); }

  [[nodiscard]] const InputFile& file(const std::string& source) const override {
    return *inputs_.at(source);
  }

  [[nodiscard]] bool is_shard() const override { return plan_.shard.has_value(); }

  bool draw_seed(Values& values) override {
    const Environment& environment = plan_.environment;
    const bool is_drawn = values.try_emplace("seed", environment.seed).second;
    if (is_drawn && plan_.shard) {
      throw InputError("--shard needs an explicit --seed, so that all shards share one job");
    }
    plan_.uses_fresh_seed = plan_.uses_fresh_seed || is_drawn;
    return is_drawn ||
           (environment.seed_is_fresh && values.get<Number>("seed") == environment.seed);
  }

  [[nodiscard]] int revision(int latest) const override {
    const std::vector<int>& revisions = plan_.environment.revisions;
    if (revisions.empty()) return latest;
    return std::clamp(revisions[std::min(plan_.jobs.size(), revisions.size() - 1)], 1, latest);
  }

  [[nodiscard]] int planned_in_format() const override { return plan_.environment.format; }

 private:
  static Series series_for(const Job& job, const Values& values) {
    Series series{.job = &job,
                  .setting = {},
                  .repeats = AutoRepeat::fewest_rounds,
                  .warmups = static_cast<int>(values.get<Number>("warmup")),
                  .time_limit = values.given<double>("time-limit"),
                  .fail_above = values.given<double>("fail-above")};
    if (const auto* repeats = std::get_if<Number>(&values.at("repeat"))) {
      series.repeats = static_cast<int>(*repeats);
    } else {
      series.auto_repeat = {values.get<double>("precision") / 100, values.get<double>("budget")};
    }
    return series;
  }

  void add_series(const Series& series) {
    runs_ += series.repeats + series.warmups;
    if (runs_ > max_runs) {
      throw InputError(
          "the plan has more than {} runs, warm-ups included; shorten a list or repeat", max_runs);
    }
    plan_.series.push_back(series);
  }

  /// No job takes the CPU in place of a device without a word.
  void check_devices(std::span<const std::unique_ptr<Job>> jobs) {
    const auto devices = block_->values.get<Words>("device");
    const auto on_cpu_alone = std::ranges::find(jobs, false, &Job::uses_devices);
    if (devices == Words{std::string(cpu_device)} || on_cpu_alone == jobs.end()) return;
    const std::string why =
        fmt::format("--device: {} runs on the CPU alone", (*on_cpu_alone)->method);
    const bool lists_cpu = std::ranges::count(devices, cpu_device) > 0;
    if (!lists_cpu && std::ranges::none_of(jobs, &Job::uses_devices)) throw InputError("{}", why);
    warn(why);
  }

  void name_inputs_by_their_copies() {
    for (const Option& option : block_->workload->options) {
      if (option.kind != Kind::files || !block_->values.contains(option.name)) continue;
      for (std::string& source : std::get<Words>(block_->values[option.name])) {
        source = file(source).copy;
      }
    }
  }

  Plan& plan_;
  std::map<std::string, const InputFile*> inputs_;
  Block* block_ = nullptr;
  Number runs_ = 0;
};

/// Adds to each job's label and description the choices in which jobs of its method differ.
void tell_jobs_apart(const std::vector<std::unique_ptr<Job>>& jobs) {
  std::map<std::pair<const Workload*, std::string>, std::vector<Job*>> by_method;
  for (const auto& job : jobs) by_method[{job->workload, job->method}].push_back(job.get());
  for (const auto& [method, group] : by_method) {
    std::set<std::string> differing;
    for (const Job* job : group) {
      for (const auto& [column, cell] : (group.front()->choices + job->choices).cells) {
        if (job->choices.at(column) != group.front()->choices.at(column)) differing.insert(column);
      }
    }
    for (Job* job : group) {
      for (const auto& [column, cell] : job->choices.cells) {
        if (cell.empty() || !differing.contains(column)) continue;
        job->label.cells[column] = cell;
        job->description += fmt::format(" {} {}", column, cell.text());
      }
    }
  }
}

/// Round r holds the r-th run of every series, shuffled, so that drift falls on all alike. A sweep
/// without repeats keeps the order in which it was written.
std::vector<Run> interleave(const std::vector<Series>& all, std::uint64_t seed) {
  std::vector<std::vector<Run>> rounds(std::ranges::max(all, {}, &Series::repeats).repeats);
  for (std::size_t series = 0; series < all.size(); ++series) {
    for (int repeat = 1; repeat <= all[series].repeats; ++repeat) {
      rounds[repeat - 1].push_back({series, repeat});
    }
  }
  Random random(seed);
  std::vector<Run> runs;
  for (std::vector<Run>& round : rounds) {
    if (rounds.size() > 1) random.shuffle<Run>(round);
    runs.insert(runs.end(), round.begin(), round.end());
  }
  return runs;
}

std::uint64_t order_seed(const Request& request, const Plan& plan) {
  for (const Block& block : plan.blocks) {
    if (const auto seed = block.values.given<Number>("seed")) return *seed;
  }
  return request.sweep_wide.given<Number>("seed").value_or(0);
}

}  // namespace

void resolve(Block& block, const Environment& environment) {
  block.fill_defaults();
  block.values["threads"] = counts_of(block, "threads", environment.cores);
  block.values["isa"] = resolve_isas(block.values.get<Words>("isa"), environment);
  if (to_text(block.values.at("ranks")) != "all") {
    block.values["ranks"] = counts_of(block, "ranks", environment.ranks);
  }
}

Plan make_plan(const Request& request, const Environment& environment,
               std::vector<InputFile> inputs) {
  Plan plan;
  plan.workloads = request.workloads;
  plan.environment = environment;
  plan.inputs = std::move(inputs);
  plan.shard = parse_shard(request.sweep_wide.given<std::string>("shard").value_or(""));

  Planner planner(plan);
  for (const Block& block : request.blocks) {
    try {
      planner.add_block(block);
    } catch (const InputError& error) {
      if (block.origin.empty()) throw;
      throw InputError("{}: {}", block.origin, error.what());
    }
  }
  planner.allow_auto_rounds();
  tell_jobs_apart(plan.jobs);
  plan.order_seed = order_seed(request, plan);
  plan.runs = interleave(plan.series, plan.order_seed);
  return plan;
}

}  // namespace boardbench::plan

// Names the main cause of a lost speed-up, and a cure that is not in force already. Where the
// figures fit two causes, it names both and the experiment that tells them apart.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/summary.hpp"
#include "core/workload.hpp"

namespace boardbench::analysis {
namespace {

/// A smaller loss is not worth a cure, however certain. Even perfectly parallel programs lose a few
/// per cent to starting their threads, and to waiting too brief to count as a disturbance.
constexpr double least_loss = 0.05;

struct Cause {
  std::string name;   ///< Empty if no cause is to be named.
  std::string words;  ///< They go on from "is lost to ".
};

double typical(const SummaryRow& row, const auto& figure) { return median(row.by_round(figure)); }

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

Cause explain_imbalance(const SummaryRow& row) {
  const std::string& split_further = row.job().as_tasks()->cure_for_long_tasks;
  const std::uint64_t tasks = row.samples.begin()->second.run->tasks;
  const double longest = row.serial->model ? row.serial->model->longest_share() : 0;
  // Were tasks given to whoever is free, no worker would end more than one task after the others.
  const double excess = (1 / row.scaling.load_balance->value - 1) / row.workers();
  const bool is_one_task = longest * row.workers() >= 1;
  const bool is_dealt = row.setting.scheduler == "static";
  const bool is_few_grains = row.setting.grain * 4 * row.workers() > tasks;
  std::string why;
  if (tasks < static_cast<std::uint64_t>(row.workers())) {
    why = fmt::format("there {} only {} task{}; {}", tasks == 1 ? "is" : "are", tasks,
                      tasks == 1 ? "" : "s", split_further);
  } else if (row.setting.grain > 1 && (is_few_grains || (!is_dealt && longest < excess / 2))) {
    why = fmt::format("a grain of {} tasks is too much at once; lower --grain", row.setting.grain);
  } else if (is_dealt && !is_one_task) {
    why = "equal numbers of tasks are unequal work; use --scheduler steal";
  } else if (longest >= excess / 2) {
    why = fmt::format("the longest task is {} of the work; {}", percent(longest), split_further);
  } else {
    why = "some workers start late or end early; give the run more work";
  }
  return {"imbalance", "imbalance: " + why};
}

Cause explain_overhead(const SummaryRow& row) {
  const double serial =
      typical(row, [](const RunRecord& run) { return run.load.serial_s / run.wall_s; });
  if (serial >= (1 - row.scaling.scheduling->value) / 2) {
    return {"serial", fmt::format("the serial part: one thread splits the job for {} of the run; "
                                  "split it less finely, or give it more work",
                                  percent(serial))};
  }
  const bool has_draws = row.setting.scheduler != "static";
  return {"overhead",
          fmt::format(
              "scheduling overhead: even the busiest worker waits between tasks; {}",
              has_draws ? "raise --grain, or give the run more work" : "give the run more work")};
}

Cause explain_idling(const SummaryRow& /*row*/) {
  return {"waiting",
          "idle threads: the program's CPU time does not fill them. A serial part, uneven shares "
          "and sleeping on a lock all look so; to tell which, time its phases, or run it as a "
          "`search`, whose tasks are timed"};
}

/// The typical time that a run's tasks spent neither on a core nor waiting for one.
double blocked_s(const SummaryRow& row) {
  return typical(row, [&](const RunRecord& run) {
    return std::max(0.0, run.load.busy_s * (1 - row.waiting.value()) - run.cpu_s);
  });
}

/// Whether blocking makes up at least half of the time by which the tasks grew.
bool is_blocked(const SummaryRow& row, double scale) {
  if (!row.scaling.scheduling) return false;
  const auto busy_s = [](const RunRecord& run) { return run.load.busy_s; };
  const double growth_s = typical(row, busy_s) - scale * typical(*row.serial, busy_s);
  return blocked_s(row) - scale * blocked_s(*row.serial) >= growth_s / 2;
}

Cause explain_slower_work(const SummaryRow& row) {
  const double scale = row.is_weak() ? row.workers() : 1;
  const double slower = 1 / row.scaling.cpu_scaling.value_or(*row.scaling.work_scaling).value;
  const double growth =
      row.nodes && row.serial->nodes ? *row.nodes / scale / *row.serial->nodes : 1;
  if (growth - 1 >= (slower - 1) / 2) {
    return {"search", fmt::format("extra search: it visits {:.2f} times the nodes; try the most "
                                  "promising tasks first",
                                  growth)};
  }
  if (!row.scaling.core_share) return {};
  if (is_blocked(row, scale)) {
    return {"blocking",
            fmt::format("tasks that wait: they take {} longer, without the CPU time to match; look "
                        "for a lock, a file or a server that they share",
                        percent(slower - 1))};
  }
  if (row.job().place.workload->starts_programs) {
    return {
        "contention",
        fmt::format("slower work: the program uses {} more CPU time. Either it does more in all, "
                    "by spinning while it waits or repeating work for each thread, or the threads "
                    "share caches, memory or a clock. To tell which, run {} one-thread copies at "
                    "once: if each then slows down too, it is the hardware",
                    percent(slower - 1), row.workers())};
  }
  return {"contention",
          fmt::format("slower work: the same work takes {} more CPU time, as workers share cores, "
                      "caches, memory or a clock; try {}fewer threads",
                      percent(slower - 1), row.series->setting.pin ? "" : "--pin, or ")};
}

std::string on_workers(const SummaryRow& row) {
  return fmt::format("on {} {}{}", row.workers(), row.setting.ranks > 1 ? "worker" : "thread",
                     row.workers() == 1 ? "" : "s");
}

std::string sentence_for(const SummaryRow& row, double loss, const std::string& words) {
  std::string sentence =
      fmt::format("{}, {} is lost to {}.", on_workers(row), percent(loss), words);
  if (const auto ceiling = row.ceiling(); ceiling && *ceiling < 4 * row.workers()) {
    sentence +=
        fmt::format(" The longest task and the {} cap the speed-up at {:.1f}.",
                    row.serial->model->startup_s() > 0 ? "start-up" : "serial part", *ceiling);
  }
  return sentence;
}

/// Waiting for a core distorts every factor, so it is the only cause that such a row is given.
std::optional<Diagnosis> find_lack_of_cores(const SummaryRow& row) {
  const double loss = row.efficiency() ? 1 - row.efficiency()->value : 0;
  if (row.is_oversubscribed()) {
    if (loss < least_loss) return std::nullopt;
    return Diagnosis{
        "oversubscribed", loss,
        fmt::format("{}, {} is lost to taking turns on {} core{}; lower --threads.",
                    on_workers(row), percent(loss), row.cores, row.cores == 1 ? "" : "s")};
  }
  const double alone = row.serial != nullptr ? row.serial->waiting.value_or(0) : 0;
  const double own = row.waiting.value_or(0);
  return Diagnosis{
      "busy", std::max(own, alone),
      fmt::format("{}, the machine was busy: {} waited for a core for {}{} of the time; stop other "
                  "programs and measure again.",
                  on_workers(row), own >= alone ? "the runs" : "the runs on one thread",
                  row.job().place.workload->starts_programs ? "up to " : "",
                  percent(std::max(own, alone)))};
}

using Factor = std::pair<std::optional<Estimate>, Cause (*)(const SummaryRow&)>;

/// The factors whose product is the efficiency, each with what explains a loss in it.
std::vector<Factor> factors_of(const Scaling& scaling) {
  // The waiting of a series that is not disturbed takes its small share, but is never named.
  std::vector<Factor> factors{{scaling.core_share, [](const SummaryRow&) { return Cause{}; }}};
  if (scaling.scheduling) {
    factors.emplace_back(scaling.load_balance, explain_imbalance);
    factors.emplace_back(scaling.scheduling, explain_overhead);
  } else if (scaling.utilisation) {
    factors.emplace_back(scaling.utilisation->times(1 / scaling.core_share->value), explain_idling);
  }
  factors.emplace_back(scaling.cpu_scaling ? scaling.cpu_scaling : scaling.work_scaling,
                       explain_slower_work);
  return factors;
}

}  // namespace

std::optional<Diagnosis> diagnose(const SummaryRow& row) {
  const auto is_loss = [](const std::optional<Estimate>& factor) {
    return factor && factor->interval && factor->interval->high < 1 &&
           factor->value < 1 - least_loss;
  };
  if (!row.time || row.job().timed_by_metric) return std::nullopt;
  if (row.is_oversubscribed() || row.disturbed.value_or(false)) return find_lack_of_cores(row);
  const Scaling& scaling = row.scaling;
  if (row.overcommitted || !is_loss(row.efficiency()) || !scaling.work_scaling) return std::nullopt;
  const double whole_loss = 1 - row.efficiency()->value;
  // Without tasks to time, idle threads cannot be told from a busy machine unless waiting is known.
  if (!scaling.scheduling && !scaling.core_share) return std::nullopt;
  // An earlier release did not record the tasks' times.
  if (row.job().as_tasks() != nullptr && !scaling.scheduling) return std::nullopt;

  const std::vector<Factor> factors = factors_of(scaling);

  // Each factor takes its share of what those before it leave. One above 1 gives time back, so the
  // losses are then scaled to add up to the whole.
  std::vector<double> losses;
  double left = 1;
  for (const auto& [factor, explain] : factors) {
    const double kept = factor ? factor->value : 1;
    losses.push_back(std::max(0.0, left * (1 - kept)));
    left *= kept;
  }
  const double scale = whole_loss / std::accumulate(losses.begin(), losses.end(), 0.0);
  std::optional<Diagnosis> largest;
  for (std::size_t index = 0; index < factors.size(); ++index) {
    const double loss = scale * losses[index];
    // A small loss that is certain must not stand for a large one that is not.
    if (!is_loss(factors[index].first) || losses[index] < std::ranges::max(losses) / 2) continue;
    if (largest && largest->loss >= loss) continue;
    const Cause cause = factors[index].second(row);
    if (!cause.name.empty()) largest = {cause.name, loss, sentence_for(row, loss, cause.words)};
  }
  return largest;
}

}  // namespace boardbench::analysis

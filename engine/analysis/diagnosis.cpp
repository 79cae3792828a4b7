#include "analysis/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace boardbench::analysis {
namespace {

/// A smaller loss is not worth a cure, however certain.
constexpr double least_loss = 0.03;

struct Cause {
  std::string name;
  std::string words;  ///< They go on from "is lost to ".
};

double typical(const SummaryRow& row, const auto& figure) { return median(row.by_round(figure)); }

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

Cause explain_imbalance(const SummaryRow& row) {
  const std::string& split_further = row.job().as_tasks()->cure_for_long_tasks;
  const std::uint64_t tasks = row.samples.begin()->second.run->tasks;
  const double longest =
      typical(row, [](const RunRecord& run) { return run.load.longest_s / run.load.busy_s; });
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
  return {
      "overhead",
      "scheduling overhead: even the busiest worker waits between tasks; raise --grain, or give "
      "the run more work"};
}

Cause explain_waiting(const SummaryRow& /*row*/) {
  return {"waiting",
          "idle threads: the program's CPU time does not fill them; look for a serial part, "
          "imbalance or locks in it"};
}

Cause explain_slower_work(const SummaryRow& row) {
  const double scale = row.is_weak() ? row.workers() : 1;
  const double slower = 1 / row.scaling.work_scaling->value;
  const double growth =
      row.nodes && row.serial->nodes ? *row.nodes / scale / *row.serial->nodes : 1;
  if (growth - 1 >= (slower - 1) / 2) {
    return {"search", fmt::format("extra search: it visits {:.2f} times the nodes; try the most "
                                  "promising tasks first",
                                  growth)};
  }
  return {"contention",
          fmt::format("slower work: the same work takes {} longer, as workers share cores, caches, "
                      "memory or a clock; try --pin, or fewer threads",
                      percent(slower - 1))};
}

/// Workers that only wait need no core, so their number alone proves nothing.
bool lacks_cores(const SummaryRow& row) {
  const double used = typical(row, [](const RunRecord& run) { return run.cpu_s / run.wall_s; });
  return row.workers() > row.cores && used > row.cores / 2.0;
}

std::string sentence_for(const SummaryRow& row, double loss, const std::string& words) {
  std::string sentence =
      fmt::format("on {} {}, {} is lost to {}.", row.workers(),
                  row.setting.ranks > 1 ? "workers" : "threads", percent(loss), words);
  if (const auto ceiling = row.scaling.ceiling; ceiling && *ceiling < 4 * row.workers()) {
    sentence +=
        fmt::format(" The longest task and the serial part cap the speed-up at {:.1f}.", *ceiling);
  }
  return sentence;
}

}  // namespace

std::optional<Diagnosis> diagnose(const SummaryRow& row) {
  const auto is_loss = [](const std::optional<Estimate>& factor) {
    return factor && factor->interval && factor->interval->high < 1 &&
           factor->value < 1 - least_loss;
  };
  const Scaling& scaling = row.scaling;
  if (!is_loss(row.efficiency()) || !scaling.work_scaling) return std::nullopt;
  const double whole_loss = 1 - row.efficiency()->value;
  if (lacks_cores(row)) {
    const std::string words = fmt::format("taking turns on {} core{}; lower --threads", row.cores,
                                          row.cores == 1 ? "" : "s");
    return Diagnosis{"oversubscribed", whole_loss, sentence_for(row, whole_loss, words)};
  }

  // An earlier release did not record the tasks' times.
  if (row.job().as_tasks() != nullptr && !scaling.scheduling) return std::nullopt;

  using Factor = std::pair<std::optional<Estimate>, Cause (*)(const SummaryRow&)>;
  std::vector<Factor> factors{{scaling.utilisation, explain_waiting}};
  if (scaling.scheduling) {
    factors = {{scaling.load_balance, explain_imbalance}, {scaling.scheduling, explain_overhead}};
  }
  factors.emplace_back(scaling.work_scaling, explain_slower_work);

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
    largest = {cause.name, loss, sentence_for(row, loss, cause.words)};
  }
  return largest;
}

}  // namespace boardbench::analysis

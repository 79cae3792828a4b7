#include "cli/output/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "analysis/tables.hpp"
#include "core/system/build_info.hpp"
#include "exec/threads/machine.hpp"
#include "store/json.hpp"
#include "store/manifest.hpp"

namespace boardbench::cli {
namespace {

using store::Json;
using store::to_json;

Json object_of(const Columns& columns, const Row& row) {
  Json object;
  for (const Column& column : columns) object[column.name] = to_json(row.at(column.name));
  return object;
}

Json context() {
  const exec::Machine machine = exec::inspect_machine();
  Json caches = Json::array();
  for (const exec::Cache& cache : exec::caches()) {
    caches.push_back({{"type", cache.type},
                      {"level", cache.level},
                      {"size", cache.bytes},
                      {"num_sharing", cache.cpus}});
  }
  return {{"date", store::utc_now("%Y-%m-%dT%H:%M:%S+00:00")},
          {"host_name", machine.host},
          {"executable", "boardbench"},
          {"num_cpus", machine.usable_cores},
          {"caches", caches},
          {"load_avg", Json::array({machine.load})},
          {"library_build_type", build_info().optimised ? "release" : "debug"},
          {"library_version", "boardbench " + release()},
          {"cpu", machine.cpu}};
}

/// "queens/16/join/isa:avx2/scheduler:steal/threads:2": the same for the same study in any sweep.
std::string name_of(const analysis::SummaryRow& row, bool among_seeds) {
  const Job& job = row.job();
  std::string name = job.description;
  const std::size_t method = name.find(job.method, job.place.workload->name.size());
  std::ranges::replace(name, ' ', '/');
  const bool is_named = job.job_cells.at("command") != Cell(job.method);
  if (method != std::string::npos && is_named) name.replace(method, job.method.size(), job.method);
  if (among_seeds && job.place.replicate) name += "/seed:" + job.job_cells.at("seed").text();
  if (row.is_weak()) name += "/weak";
  // Scripts match these names, so any new axis goes after those that they have.
  Words parts{"isa", "device", "scheduler", "grain", "ranks"};
  for (const Axis& axis : axes()) {
    const bool is_listed = axis.name() == "threads" || std::ranges::count(parts, axis.name()) > 0;
    if (!is_listed) parts.push_back(axis.name());
  }
  const Row setting = setting_row(row.setting);
  for (const std::string& part : parts) {
    const Cell& cell = setting.at(part);
    if (!cell.empty() && cell != Cell(cpu_device) && (part != "ranks" || cell != Cell(1))) {
      name += fmt::format("/{}:{}", part, cell.text());
    }
  }
  return name + fmt::format("/threads:{}", row.setting.threads);
}

class Entries {
 public:
  void add(const analysis::SummaryRow& row, bool among_seeds) {
    std::string name = name_of(row, among_seeds);
    if (const int nth = ++uses_[name]; nth > 1) name += fmt::format("/copy:{}", nth);
    common_ = {{"name", name},
               {"family_index", families_++},
               {"per_family_instance_index", 0},
               {"run_name", name},
               {"run_type", "iteration"},
               {"repetitions", row.samples.size()},
               {"threads", row.setting.threads}};
    if (const Words doubts = row.doubts(); !doubts.empty()) {
      common_["label"] = fmt::to_string(fmt::join(doubts, ", "));
    }
    if (!row.time) return add_error(row);

    std::vector<double> cpu_times;
    for (const RunRecord* run : row.runs) {
      if (!run->is_sample()) continue;
      entry(1, run->time_s(), run->cpu_s)["repetition_index"] = cpu_times.size();
      cpu_times.push_back(run->cpu_s);
    }
    if (cpu_times.size() < 2) return;
    aggregate("mean", cpu_times.size(), *row.mean_s, analysis::mean(cpu_times));
    Json& median =
        aggregate("median", cpu_times.size(), row.time->value, analysis::median(cpu_times));
    const Row figures = analysis::summary_row(row);
    for (const Column& column : analysis::summary_table().columns) {
      const Cell& cell = figures.at(column.name);
      if ((column.type == Type::ratio || column.type == Type::share) && !cell.empty())
        median[column.name] = to_json(cell);
    }
  }

  Json all = Json::array();

 private:
  Json& entry(std::size_t iterations, double wall_s, double cpu_s) {
    Json& added = all.emplace_back(common_);
    added.update(Json{{"iterations", iterations},
                      {"real_time", wall_s * 1e9},
                      {"cpu_time", cpu_s * 1e9},
                      {"time_unit", "ns"}});
    return added;
  }

  Json& aggregate(const std::string& statistic, std::size_t runs, double wall_s, double cpu_s) {
    Json& added = entry(runs, wall_s, cpu_s);
    added.update(Json{{"name", added.at("name").get<std::string>() + '_' + statistic},
                      {"run_type", "aggregate"},
                      {"aggregate_name", statistic},
                      {"aggregate_unit", "time"}});
    return added;
  }

  /// Google's compare.py needs a time in every entry, so it has that of the longest run.
  void add_error(const analysis::SummaryRow& row) {
    const std::string_view why = row.status != Status::ok
                                     ? boardbench::name_of(row.status)
                                     : boardbench::name_of(row.runs[0]->timing);
    RunRecord longest;
    longest.wall_s = row.runs.empty() ? row.series->time_limit.value_or(0) : 0;
    for (const RunRecord* run : row.runs) longest = run->wall_s >= longest.wall_s ? *run : longest;
    entry(0, longest.wall_s, longest.cpu_s)
        .update(Json{{"repetition_index", 0},
                     {"error_occurred", true},
                     {"error_message", fmt::format("no measured time: {}", why)}});
  }

  Json common_;
  std::map<std::string, int> uses_;
  int families_ = 0;
};

}  // namespace

std::string as_json(const Listing& listing) {
  Json rows = Json::array();
  for (const Row& row : listing.rows) rows.push_back(object_of(listing.columns, row));
  return store::dump(rows, 2) + '\n';
}

std::string as_json(const Columns& columns, const Row& row) {
  return store::dump(object_of(columns, row));
}

std::string as_benchmark_json(const analysis::Summary& summary) {
  Entries entries;
  const bool among_seeds =
      std::ranges::any_of(summary, [](auto& row) { return row.job().place.replicate > 0; });
  for (const analysis::SummaryRow& row : summary) entries.add(row, among_seeds);
  return store::dump({{"context", context()}, {"benchmarks", entries.all}}, 2) + '\n';
}

}  // namespace boardbench::cli

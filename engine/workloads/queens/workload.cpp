#include "workloads/queens/workload.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "workloads/queens/job.hpp"

namespace boardbench::queens {
namespace {

constexpr const char* examples = R"(
  boardbench queens --size 8 --show
  boardbench queens --size 12..16 --kernel bitmask,simd --repeat 10 --out sizes
  boardbench queens --size 16 --threads 1..all --scheduler static,steal --repeat 6
  boardbench queens --size 24 --kernel parity --estimate --time-limit 3600
  boardbench queens --size 22 --kernel parity --audit 1 --out results/22 --resume)";

Options options() {
  return {
      {"size", Kind::numbers, "Board sizes", "8", 1, max_size},
      choice("kernel", "Counting kernels (default: simd; join on a device)", "",
             names_in(kernels())),
      {"split-depth", Kind::numbers, "Queens that a task fixes (default: by kernel and size)", "",
       1, 1'000'000},
      {"distinct", Kind::flag, "Also count solutions up to rotation and reflection"},
      quantity("audit", Kind::real, "Percentage of the tasks to recount by an independent route",
               "", 0, 100),
      seed_option("Seed of the audit's sample and of the order of runs (default: 0)"),
      show_option("Print the boards, or the first K, in place of the table"),
  };
}

std::vector<int> split_depths(const Values& values, const Kernel& kernel, int size, JobSink& sink) {
  if (!kernel.has_depth) return {0};
  const auto asked = values.given<Numbers>("split-depth");
  if (!asked) return {default_split_depth(kernel, size)};

  std::map<int, int> usable;  // Each takes a search.
  std::vector<int> depths;
  for (const Number depth : *asked) {
    const int wanted = std::min(static_cast<int>(depth), size);
    if (!usable.contains(wanted)) usable[wanted] = usable_split_depth(kernel, size, wanted);
    if (depths.emplace_back(usable[wanted]) == wanted) continue;
    sink.warn(
        fmt::format("split depth is lowered to {} for {} at size {}: a job has at most {} tasks",
                    usable[wanted], kernel.name, size, max_tasks));
  }
  return depths;
}

/// The seed is part of a job only if it picks a sample.
std::optional<Audit> audit_of(Values& values) {
  const Audit audit{values.given<double>("audit").value_or(0),
                    values.contains("seed") ? values.seeds().front() : 0};
  values.erase("seed");
  if (audit.percent == 0) return std::nullopt;
  values["seed"] = audit.seed;
  return audit;
}

void add_jobs(Values& values, JobSink& sink) {
  if (values.is_on("weak")) {
    throw InputError("--weak cannot be used with queens: a board cannot be cut into equal work");
  }
  const bool on_cpu_alone = values.get<Words>("device") == Words{std::string(cpu_device)};
  values.try_emplace("kernel", Words{on_cpu_alone ? "simd" : "join"});
  const std::optional<Audit> audit = audit_of(values);
  bool has_depth = false;
  for (const Number size : values.get<Numbers>("size")) {
    for (const std::string& name : values.get<Words>("kernel")) {
      Problem problem{.size = static_cast<int>(size),
                      .kernel = &*std::ranges::find(kernels(), name, &Kernel::name),
                      .distinct = values.is_on("distinct")};
      for (const int depth : split_depths(values, *problem.kernel, problem.size, sink)) {
        problem.split_depth = depth;
        problem.revision = sink.revision(latest_revision(*problem.kernel, problem.size));
        auto job = make_job(problem, audit);
        if (values.contains("split-depth")) job->method_options = job->label_cells;
        sink.add(std::move(job));
      }
      has_depth = has_depth || problem.kernel->has_depth;
    }
  }
  if (!has_depth) sink.warn_if_set("split-depth", "the backtracking kernels");
}

const Column job_column{"job", Type::integer, "As in `jobs.csv`"};
const Column size_column{"size", Type::integer, "As in `jobs.csv`"};
const Column kernel_column{"kernel", Type::text, "The job's method"};

}  // namespace

const Table& first_row_table() {
  static const Table table{"queens_first_row.csv",
                           {job_column,
                            size_column,
                            kernel_column,
                            {"column", Type::integer, "Where the first row's queen stands, from 1"},
                            {"solutions", Type::integer, "The solutions that have it there"}}};
  return table;
}

const Table& audit_table() {
  static const Table table{
      "queens_audit.csv",
      {job_column,
       size_column,
       kernel_column,
       {"task", Type::integer, "A sampled task's number in the whole job"},
       {"counted", Type::integer, "The solutions that the kernel gives for it"},
       {"recounted", Type::integer, "Those that the independent route gives"}},
      {"job", "task"}};
  return table;
}

const Workload& workload() {
  static const Workload queens{
      .name = "queens",
      .summary = "Count N-queens solutions",
      .examples = examples,
      .options = options(),
      .add_jobs = add_jobs,
      .idle_options = {"weak", "keep-going", "no-pin"},
      .method_noun = "kernel",
      .methods = methods_in(kernels()),
      .job_columns = {{"split_depth", Type::integer, "As resolved; empty for `join` and `parity`",
                       1, "depth"},
                      {"distinct", Type::integer, "1 if solutions are also counted up to symmetry"},
                      {"audit", Type::real, "The percentage of tasks to recount", 2}},
      .run_columns = {kernel_column,
                      {"solutions", Type::integer, "The total"},
                      {"distinct", Type::integer, "The total up to rotation and reflection"},
                      {"checked", Type::integer, "1 if a published total exists to check against"}},
      .listed_columns = {{"solutions"}, {"distinct"}, {"audited", Type::text}},
      .tables = {&first_row_table(), &audit_table()},
  };
  return queens;
}

}  // namespace boardbench::queens

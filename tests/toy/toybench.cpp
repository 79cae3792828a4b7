// The engine with one workload that it has never heard of: `squares` adds up the squares below a
// number, one in each task, and lists them in a recording pass.
#include <array>
#include <chrono>
#include <thread>

#include "cli/app.hpp"
#include "core/csv.hpp"
#include "exec/threads/function_tasks.hpp"

namespace boardbench::squares {
namespace {

const Table listing{"squares.csv", {{"job"}, {"root"}, {"square"}}, {"job", "root"}};

class Listing final : public Pass {
 public:
  Listing(const Job& job, Shard shard) : job_(job), shard_(shard) {}

  [[nodiscard]] std::uint64_t size() const override { return shard_.share_of(*job_.size); }

  [[nodiscard]] Recorder make_recorder(Isa /*isa*/) const override {
    return [this](std::uint64_t position, const std::stop_token&) {
      const std::uint64_t root = shard_.task(position);
      Recording found{.tally = {{root * root}}, .rows = {""}};
      Csv(found.rows[0]).row(job_.number, root, root * root);
      return found;
    };
  }

 private:
  const Job& job_;
  Shard shard_;
};

class SumJob final : public TaskJob {
 public:
  SumJob(Number below, Number pause_us) : pause_(pause_us) {
    size = static_cast<int>(below);
    method = "add";
    description = fmt::format("squares {}", below);
    job_cells = {{"pause_us", pause_us}};
    question = description;
    fixed_axes = {{"isa", "scalar"}};
    parts.pass = {PassKind::rows, {&listing}, [this](Shard shard, const Device*) {
                    return std::make_unique<Listing>(*this, shard);
                  }};
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    return std::make_unique<exec::FunctionTasks>(*size, [this](Isa) {
      return [this](std::uint64_t root, const std::stop_token&) {
        std::this_thread::sleep_for(pause_);
        return Tally{{root * root}};
      };
    });
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override {
    const std::uint64_t count = *size;
    return only_if(6 * tally[0] != (count - 1) * count * (2 * count - 1),
                   std::string("a wrong sum"));
  }

  [[nodiscard]] Row answer(const RunRecord& run, int /*repeat*/) const override {
    return {{"sum", only_if(run.status == Status::ok, run.tally[0])}};
  }

 private:
  std::chrono::microseconds pause_;
};

void add_jobs(Values& values, JobSink& sink) {
  for (const Number below : values.get<Numbers>("size")) {
    sink.add(std::make_unique<SumJob>(below, values.get<Number>("pause")));
  }
}

const Workload workload{
    .name = "squares",
    .summary = "Add up squares",
    .options = {{"size", Kind::numbers, "How many", "100", 1, 1'000'000},
                {"pause", Kind::number, "Microseconds that a task sleeps", "0", 0, 1'000'000}},
    .add_jobs = add_jobs,
    .job_columns = {{"pause_us"}},
    .run_columns = {{"sum"}},
    .listed_columns = {{"sum"}},
    .tables = {&listing},
};

}  // namespace
}  // namespace boardbench::squares

int main(int argc, char** argv) {
  const std::array workloads{&boardbench::squares::workload};
  return boardbench::cli::run_program(argc, argv, workloads);
}

// The engine with one workload, `planted`, which runs the tasks of planted_work.hpp on its threads.
#include <array>

#include "cli/app.hpp"
#include "exec/threads/function_tasks.hpp"
#include "planted_work.hpp"

namespace boardbench::bench {
namespace {

class PlantedJob final : public TaskJob {
 public:
  explicit PlantedJob(const std::string& cause) {
    method = description = question = cause;
    fixed_axes = {{"isa", "scalar"}};
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    run_serial_part(method);
    return std::make_unique<exec::FunctionTasks>(tasks_of(method), [this](Isa) {
      return [worker = std::make_shared<PlantedWorker>(method)](std::uint64_t task,
                                                                const std::stop_token&) {
        worker->run(task);
        return Tally{{1}};
      };
    });
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override {
    return only_if<std::string>(tally[0] != tasks_of(method), "a task was lost");
  }

  [[nodiscard]] Row answer(const RunRecord& /*run*/, int /*repeat*/) const override { return {}; }
};

void add_jobs(Values& values, JobSink& sink) {
  sink.add(std::make_unique<PlantedJob>(values.get<std::string>("cause")));
}

}  // namespace
}  // namespace boardbench::bench

int main(int argc, char** argv) {
  using namespace boardbench;
  const Workload planted{.name = "planted",
                         .summary = "Run tasks with a known cause of lost speed-up",
                         .options = {{"cause", Kind::text, "The cause", "none"}},
                         .add_jobs = bench::add_jobs};
  const std::array workloads{&planted};
  return cli::run_program(argc, argv, workloads);
}

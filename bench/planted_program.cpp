// planted_program CAUSE is a search, and planted_program CAUSE THREADS is a command, whose tasks
// are those of planted_work.hpp.
#include <atomic>
#include <thread>
#include <vector>

#include "../examples/boardbench_search.hpp"
#include "planted_work.hpp"

int main(int argc, char** argv) {
  using namespace boardbench::bench;
  if (argc < 2) return 2;
  const std::string cause = argv[1];
  run_serial_part(cause);

  if (argc == 2) {
    const PlantedWorker worker(cause);
    boardbench_search::serve(tasks_of(cause), "done=sum", [&](std::int64_t task) {
      worker.run(task);
      return boardbench_search::Answer{1};
    });
    return 0;
  }

  std::atomic<std::uint64_t> next = 0;
  std::vector<std::jthread> threads(std::strtoul(argv[2], nullptr, 10));
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      const PlantedWorker worker(cause);
      for (std::uint64_t task = next++; task < tasks_of(cause); task = next++) worker.run(task);
    });
  }
}

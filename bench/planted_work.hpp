// Work with a known cause of lost speed-up, for diagnosis.py. The same tasks run as built-in work,
// as a search and as a command.
#pragma once

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdint>
#include <string>
#include <utility>

namespace boardbench::bench {

/// About a millisecond of arithmetic for each unit. It leaves the caches alone.
inline void compute(std::uint64_t units) {
  constexpr std::uint64_t steps_per_unit = 1'000'000;
  const volatile std::uint64_t seed = units;
  std::uint64_t state = seed;
  for (std::uint64_t step = 0; step < units * steps_per_unit; ++step) state = state * state + 1;
  [[maybe_unused]] const volatile std::uint64_t kept = state;
}

inline std::uint64_t tasks_of(const std::string& cause) {
  if (cause == "tiny") return 400'000;
  // Starting a command's process and threads is a serial part, which a short run would show.
  if (cause == "none") return 256;
  return cause == "long" || cause == "serial" ? 16 : 64;
}

/// What one thread does before any task.
inline void run_serial_part(const std::string& cause) {
  if (cause == "serial") compute(48);
}

/// One worker. Its lock is on a file in the current folder, so it holds for threads and processes.
class PlantedWorker {
 public:
  explicit PlantedWorker(std::string cause)
      : cause_(std::move(cause)), lock_(open("planted.lock", O_CREAT | O_RDWR | O_CLOEXEC, 0600)) {}
  ~PlantedWorker() { close(lock_); }
  PlantedWorker(const PlantedWorker&) = delete;
  PlantedWorker& operator=(const PlantedWorker&) = delete;

  void run(std::uint64_t task) const {
    if (cause_ == "tiny") return;
    if (cause_ == "lock") flock(lock_, LOCK_EX);
    while (cause_ == "spin" && flock(lock_, LOCK_EX | LOCK_NB) != 0) continue;
    compute(cause_ == "long" && task == 0 ? 48 : 1);
    flock(lock_, LOCK_UN);
  }

 private:
  std::string cause_;
  int lock_;
};

}  // namespace boardbench::bench

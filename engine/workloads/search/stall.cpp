#include "workloads/search/stall.hpp"

#include <fmt/format.h>
#include <sys/syscall.h>

#include <array>
#include <filesystem>
#include <fstream>

#include "workloads/programs/tree.hpp"

namespace boardbench::search {
namespace {

namespace fs = std::filesystem;

enum class Wait { none, for_input, for_others };

std::string file_behind(pid_t process, std::uint64_t descriptor) {
  std::error_code gone;
  return fs::read_symlink(fmt::format("/proc/{}/fd/{}", process, descriptor), gone);
}

/// /proc gives the number of the system call that a thread is blocked in, and its arguments.
Wait wait_of(pid_t process, const fs::path& thread, const std::string& input) {
  std::ifstream call(thread / "syscall");
  long number = 0;
  std::array<std::uint64_t, 4> arguments{};
  call >> number >> std::hex;
  for (std::uint64_t& argument : arguments) call >> argument;
  if (!call) return Wait::none;

  const bool has_no_timeout = number == SYS_futex && arguments[3] == 0;
  if (has_no_timeout || number == SYS_wait4 || number == SYS_waitid) return Wait::for_others;
  if (number != SYS_read && number != SYS_readv) return Wait::none;
  const std::string file = file_behind(process, arguments[0]);
  if (!file.starts_with("pipe:")) return Wait::none;
  return file == input ? Wait::for_input : Wait::for_others;
}

}  // namespace

bool needs_input(pid_t keeper) {
  const std::string input = file_behind(keeper, 0);
  bool is_reading = false;
  for (const pid_t process : programs::descendants_of(keeper)) {
    std::error_code gone;
    for (fs::directory_iterator thread(fmt::format("/proc/{}/task", process), gone), end;
         thread != end; thread.increment(gone)) {
      const Wait wait = wait_of(process, thread->path(), input);
      if (wait == Wait::none) return false;
      is_reading = is_reading || wait == Wait::for_input;
    }
  }
  return is_reading;
}

}  // namespace boardbench::search

#include "workloads/command/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "core/error.hpp"
#include "core/system/installed.hpp"
#include "core/text.hpp"

namespace boardbench::command {
namespace {

namespace fs = std::filesystem;

constexpr const char* launcher_name = "boardbench_launcher";

class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot make a pipe");
    }
    fcntl(reading_end(), F_SETFL, O_NONBLOCK);
  }

  ~Pipe() {
    for (const int end : ends_) close(end);
  }

  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  [[nodiscard]] int reading_end() const { return ends_[0]; }
  [[nodiscard]] int writing_end() const { return ends_[1]; }
  void close_writing_end() { close(std::exchange(ends_[1], -1)); }

  /// Passes on as much as a pipe can hold, and never waits.
  void pass_on(const Listener& listener) const {
    constexpr int most_reads = 16;
    std::array<char, 1 << 16> bytes;
    for (int reads = 0; reads < most_reads; ++reads) {
      const ssize_t count = read(reading_end(), bytes.data(), bytes.size());
      if (count <= 0) return;
      listener({bytes.data(), static_cast<std::size_t>(count)});
    }
  }

 private:
  std::array<int, 2> ends_{};
};

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

Words environment_with(int threads) {
  constexpr std::string_view name = "OMP_NUM_THREADS=";
  Words variables{fmt::format("{}{}", name, threads)};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with(name)) variables.emplace_back(*variable);
  }
  return variables;
}

/// In a group of its own, so that Ctrl-C reaches boardbench alone, and with no signal ignored.
/// `output` is -1 for none.
pid_t start_launcher(Words arguments, int threads, int output, int errors, int report) {
  arguments.insert(arguments.begin(), find_installed(launcher_name).value());
  Words environment = environment_with(threads);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_adddup2(&files, output < 0 ? STDIN_FILENO : output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, report, report_descriptor);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  posix_spawnattr_setsigdefault(&attributes, &all);

  pid_t launcher = 0;
  const int error = posix_spawn(&launcher, arguments.front().c_str(), &files, &attributes,
                                pointers_to(arguments).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a command");
  return launcher;
}

bool is_runnable(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

void check_program(const std::string& program) {
  if (!find_installed(launcher_name)) {
    throw InputError("this installation lacks {}; install boardbench again", launcher_name);
  }
  std::error_code absent;
  const bool is_here = fs::exists(program, absent);
  if (program.find('/') != std::string::npos) {
    if (is_runnable(program)) return;
    throw InputError("run: the program {} {}", program,
                     is_here ? "is not an executable file" : "is not found");
  }
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "/bin:/usr/bin", ':')) {
    if (is_runnable(fs::path(folder) / program)) return;
  }
  throw InputError("run: the program {} is not found on PATH{}", program,
                   is_here ? "; for the file in this folder, write ./" + program : "");
}

LaunchReport run_program(const Words& arguments, int threads, const Listener& on_output,
                         const Listener& on_errors, const std::stop_token& stop) {
  const Pipe output;
  const Pipe errors;
  Pipe news;
  const pid_t launcher = start_launcher(arguments, threads, on_output ? output.writing_end() : -1,
                                        errors.writing_end(), news.writing_end());
  news.close_writing_end();
  {
    const std::stop_callback end_it(stop, [launcher] { kill(launcher, SIGTERM); });
    std::array<pollfd, 3> pipes{{{output.reading_end(), POLLIN, 0},
                                 {errors.reading_end(), POLLIN, 0},
                                 {news.reading_end(), POLLIN, 0}}};
    while (pipes.back().revents == 0) {
      poll(pipes.data(), pipes.size(), -1);
      output.pass_on(on_output);
      errors.pass_on(on_errors);
    }
  }
  LaunchReport report;
  const bool reported = read(news.reading_end(), &report, sizeof report) == sizeof report;
  waitpid(launcher, nullptr, 0);
  if (reported) return report;
  if (!stop.stop_requested()) throw std::runtime_error("the launcher of a command was killed");
  return {.killed = true};
}

}  // namespace boardbench::command

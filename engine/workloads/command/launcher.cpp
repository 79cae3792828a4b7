// boardbench_launcher PROGRAM [ARGUMENT...] runs a program in a process group of its own, and times
// it. It is a separate, tiny program because Linux counts the memory of whoever starts a program
// towards that program's peak, and because it can end the group even if boardbench is killed.
#include "workloads/command/launcher.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

namespace boardbench::command {
namespace {

double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// Returns the errno, or 0.
int start(char** arguments, pid_t& child) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &none);
  return posix_spawnp(&child, arguments[0], nullptr, &attributes, arguments, environ);
}

/// The child is not reaped yet, so that its group's number stays its own.
void await_exit(pid_t child, const sigset_t& signals, LaunchReport& report) {
  for (siginfo_t state{}; state.si_pid == 0;) {
    siginfo_t news{};
    const int signal = sigwaitinfo(&signals, &news);
    if (signal == SIGTERM) {
      report.killed = true;
      kill(-child, SIGKILL);
      kill(child, SIGKILL);
    }
    if (signal == SIGCHLD && news.si_code == CLD_STOPPED) report.suspended = true;
    waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT);
  }
}

LaunchReport launch(char** arguments) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGTERM);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);

  LaunchReport report;
  pid_t child = 0;
  const double began = now();
  report.start_error = start(arguments, child);
  if (report.start_error != 0) return report;
  await_exit(child, signals, report);
  report.wall_s = now() - began;

  kill(-child, SIGKILL);  // What it left running would disturb the next run.
  rusage usage{};
  wait4(child, &report.wait_status, 0, &usage);
  report.cpu_s = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  report.peak_memory_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
  return report;
}

}  // namespace
}  // namespace boardbench::command

int main(int argc, char** argv) {
  using namespace boardbench::command;
  if (argc < 2 || fcntl(report_descriptor, F_SETFD, FD_CLOEXEC) != 0) return 2;
  const LaunchReport report = launch(argv + 1);
  return write(report_descriptor, &report, sizeof report) == sizeof report ? 0 : 1;
}

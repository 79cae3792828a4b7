// boardbench_keeper [NAME=VALUE...] -- PROGRAM [ARGUMENT...] runs a program, times it, and ends all
// that it started. The keeper is a subreaper: a descendant that loses its parent becomes the
// keeper's child, whatever group or session it has moved to.
//
// It is a separate, tiny program because it must outlive an engine that is killed, and because
// Linux counts the memory of whoever starts a program towards that program's peak.
#include "workloads/programs/keeper.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <ctime>

namespace boardbench::programs {
namespace {

double now() {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// In a group of its own, so that its `kill 0` spares the keeper. Returns the errno, or 0.
int start(char** words, pid_t& program) {
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &none);
  return posix_spawnp(&program, words[0], nullptr, &attributes, words, environ);
}

enum class Event { child_changed, terminate, kill };

/// A time limit from the engine means `terminate`. The end of its link, any signal but SIGCHLD, and
/// the end of the patience mean `kill`.
Event await_event(int signals, double& limit_s, int patience_ms = -1) {
  std::array<pollfd, 2> sources{{{signals, POLLIN, 0}, {link_descriptor, POLLIN, 0}}};
  while (poll(sources.data(), sources.size(), patience_ms) < 0) continue;
  if (sources[1].revents != 0) {
    const bool has_limit = read(link_descriptor, &limit_s, sizeof limit_s) == sizeof limit_s;
    return has_limit ? Event::terminate : Event::kill;
  }
  signalfd_siginfo signal{};
  const bool has_signal = sources[0].revents != 0 && read(signals, &signal, sizeof signal) > 0;
  return has_signal && signal.ssi_signo == SIGCHLD ? Event::child_changed : Event::kill;
}

/// Returns false if the time `end`, or an order to kill, came first.
bool wait_until(double end, int signals, auto is_done) {
  for (double unwanted = 0; !is_done();) {
    const double left_s = end - now();
    if (left_s <= 0) return false;
    const int patience_ms = static_cast<int>(left_s * 1e3) + 1;
    if (await_event(signals, unwanted, patience_ms) == Event::kill) return false;
  }
  return true;
}

/// Reaps the children that have ended. Returns true if the program is one of them.
bool reap_until(pid_t program, Outcome& outcome) {
  int status = 0;
  for (pid_t child = 0; (child = waitpid(-1, &status, WNOHANG | WUNTRACED | WCONTINUED)) > 0;) {
    if (child != program) continue;
    if (WIFEXITED(status) || WIFSIGNALED(status)) {
      outcome.wait_status = status;
      return true;
    }
    outcome.suspended = true;
  }
  return false;
}

/// Reaps the children that have ended. Returns true if others have not.
bool has_living_children() {
  pid_t child = 0;
  while ((child = waitpid(-1, nullptr, WNOHANG)) > 0) continue;
  return child == 0;
}

/// A child keeps its number until it is reaped, so a signal to it can hit no stranger.
void for_each_child(auto visit) {
  for_each_process([&](pid_t process) {
    siginfo_t state{};
    if (waitid(P_PID, process, &state, WEXITED | WNOHANG | WNOWAIT) == 0) visit(process);
  });
}

/// Sends SIGTERM to the program's group and, once the program has ended, to the children that it
/// left in other groups. Returns when all have ended, or the grace is over.
void terminate_tree(pid_t program, int signals) {
  const double end = now() + grace_s;
  kill(-program, SIGTERM);
  Outcome unwanted;
  if (!wait_until(end, signals, [&] { return reap_until(program, unwanted); })) return;
  for_each_child([&](pid_t child) {
    if (getpgid(child) != program && kill(-child, SIGTERM) != 0) kill(child, SIGTERM);
  });
  wait_until(end, signals, [] { return !has_living_children(); });
}

/// Kills each child, and the group that it leads. Returns one that was killed, or 0: another user's
/// cannot be.
pid_t kill_children() {
  pid_t killed = 0;
  for_each_child([&](pid_t process) {
    kill(-process, SIGKILL);
    if (kill(process, SIGKILL) == 0) killed = process;
  });
  return killed;
}

/// A generation at a time: the children of those that die become the keeper's.
void end_tree() {
  while (has_living_children()) {
    const pid_t killed = kill_children();
    if (killed == 0) return;
    waitpid(killed, nullptr, 0);
  }
}

void add_usage(Outcome& outcome) {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  outcome.cpu_s = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  outcome.peak_memory_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
}

Outcome keep(char** words, int signals) {
  Outcome outcome;
  pid_t program = 0;
  const double began = now();
  outcome.start_error = start(words, program);
  if (outcome.start_error != 0) return outcome;
  Event event = Event::child_changed;
  double limit_s = 0;
  const auto has_ended = [&] { return reap_until(program, outcome); };
  while (event == Event::child_changed && !has_ended()) event = await_event(signals, limit_s);
  // The engine's clock started before this one, so the program may still have some of its time.
  if (event == Event::terminate && wait_until(began + limit_s, signals, has_ended)) {
    event = Event::child_changed;
  }
  outcome.wall_s = now() - began;
  outcome.killed = event != Event::child_changed;

  if (event == Event::terminate) terminate_tree(program, signals);
  outcome.left_work = !outcome.killed && has_living_children();
  end_tree();
  add_usage(outcome);
  return outcome;
}

/// Blocks every signal, and returns a descriptor for those that the keeper heeds.
int take_signals() {
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGTERM}) sigaddset(&signals, signal);
  return signalfd(-1, &signals, SFD_CLOEXEC);
}

}  // namespace
}  // namespace boardbench::programs

int main(int /*argc*/, char** argv) {
  using namespace boardbench::programs;
  char** word = argv + 1;
  for (; *word != nullptr && std::strcmp(*word, "--") != 0; ++word) putenv(*word);
  if (*word == nullptr || word[1] == nullptr) return 2;

  prctl(PR_SET_NAME, keeper_title);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const int signals = take_signals();
  if (signals < 0 || fcntl(link_descriptor, F_SETFD, FD_CLOEXEC) != 0) return 2;
  const Outcome outcome = keep(word + 1, signals);
  return write(link_descriptor, &outcome, sizeof outcome) == sizeof outcome ? 0 : 1;
}

#include "workloads/programs/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include "core/system/installed.hpp"
#include "core/text.hpp"
#include "workloads/programs/tree.hpp"

namespace boardbench::programs {
namespace {

constexpr std::size_t pipe_bytes = 1 << 16;

[[noreturn]] void fail_to(const std::string& action, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot " + action);
}

Descriptor open_file(const std::string& path, int mode) {
  Descriptor file(open(path.c_str(), mode | O_CLOEXEC | O_NOCTTY));
  if (file.number() < 0) fail_to("open " + printable(path));
  return file;
}

// Each of these keeps the engine's end in `ours`, and returns the keeper's.

Descriptor make_pipe(Descriptor& ours, int our_end) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to("make a pipe");
  fcntl(ends.at(our_end), F_SETFL, O_NONBLOCK);
  ours = Descriptor(ends.at(our_end));
  return Descriptor(ends.at(1 - our_end));
}

Descriptor pipe_to(Descriptor& ours) { return make_pipe(ours, 0); }
Descriptor pipe_from(Descriptor& ours) { return make_pipe(ours, 1); }

Descriptor link_with(Descriptor& ours) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to("make a socket");
  }
  ours = Descriptor(ends[0]);
  return Descriptor(ends[1]);
}

/// Whether mpirun or srun sets this NAME=VALUE to tell a rank its place. A program that inherited
/// those would take itself for that rank in MPI_Init. The user's own settings of MPI are not such.
bool places_a_rank(std::string_view variable) {
  const auto starts_with_any = [&](std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](auto prefix) { return variable.starts_with(prefix); });
  };
  if (starts_with_any({"OMPI_MCA_", "PMIX_MCA_", "OMPI_ALLOW_"})) {
    return starts_with_any({"OMPI_MCA_ess", "OMPI_MCA_orte_", "OMPI_MCA_pmix"});
  }
  return starts_with_any({"OMPI_", "PMIX_", "PMI_", "HYDI_", "MPI_LOCAL", "SLURM_STEP"});
}

/// The engine's own, in the form that posix_spawn takes.
std::vector<char*> inherited_environment() {
  const bool is_rank =
      std::ranges::any_of(std::array{"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"},
                          [](const char* name) { return std::getenv(name) != nullptr; });
  std::vector<char*> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!is_rank || !places_a_rank(*variable)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

/// In a session of its own, which has no terminal, so Ctrl-C reaches boardbench alone. No signal is
/// ignored. `files` become its descriptors 0 to 3.
pid_t start_keeper(const CommandLine& line, const std::array<Descriptor, 4>& files) {
  const std::string keeper = find_installed(keeper_name).value_or(keeper_name);
  std::vector<const char*> words{keeper_title};
  for (const std::string& variable : line.variables) words.push_back(variable.c_str());
  words.push_back("--");
  for (const std::string& word : line.words) words.push_back(word.c_str());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number <= link_descriptor; ++number) {
    posix_spawn_file_actions_adddup2(&actions, files.at(number).number(), number);
  }
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  posix_spawnattr_setsigdefault(&attributes, &all);

  pid_t started = 0;
  const int error = posix_spawn(&started, keeper.c_str(), &actions, &attributes,
                                const_cast<char**>(words.data()), inherited_environment().data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) fail_to("start " + printable(line.words.front()), error);
  return started;
}

}  // namespace

Process::Process(const CommandLine& line, Streams streams, const std::stop_token& stop)
    : on_errors_(std::move(streams.on_errors)), buffer_(pipe_bytes) {
  keeper_ = start_keeper(
      line, {streams.input ? open_file(*streams.input, O_RDONLY) : pipe_from(input_),
             streams.discards_output ? open_file("/dev/null", O_WRONLY) : pipe_to(output_),
             pipe_to(errors_), link_with(link_)});
  on_stop_.emplace(stop, [this] { kill(); });
}

Process::~Process() {
  kill();
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) continue;
}

void Process::kill() const { shutdown(link_.number(), SHUT_WR); }

void Process::terminate(double limit_s) const {
  send(link_.number(), &limit_s, sizeof limit_s, MSG_NOSIGNAL);
}

void Process::write(std::string_view bytes) {
  unsent_ += bytes;
  feed();
}

void Process::close_input() {
  input_is_complete_ = true;
  feed();
}

/// Sends as much input as the pipe takes now. What a program will never read is dropped.
void Process::feed() {
  if (!unsent_.empty()) {
    const ssize_t count = ::write(input_.number(), unsent_.data(), unsent_.size());
    const bool is_broken = count < 0 && errno != EAGAIN && errno != EINTR;
    unsent_.erase(0, is_broken ? unsent_.size() : std::max<ssize_t>(count, 0));
  }
  if (unsent_.empty() && input_is_complete_) input_ = {};
}

std::optional<std::string_view> Process::read(std::optional<std::chrono::milliseconds> patience) {
  using std::chrono::steady_clock;
  const auto began = steady_clock::now();
  while (!outcome_) {
    const auto waited = std::chrono::floor<std::chrono::milliseconds>(steady_clock::now() - began);
    if (patience && waited > *patience) return std::nullopt;
    std::array<pollfd, 4> sources{{{link_.number(), POLLIN, 0},
                                   {errors_.number(), POLLIN, 0},
                                   {output_.number(), POLLIN, 0},
                                   {unsent_.empty() ? -1 : input_.number(), POLLOUT, 0}}};
    const int most_ms = patience ? static_cast<int>((*patience - waited).count()) : -1;
    if (poll(sources.data(), sources.size(), most_ms) == 0) return std::nullopt;
    if (sources[0].revents != 0) take_outcome();
    if (sources[1].revents != 0) take_errors();
    if (sources[3].revents != 0) feed();
    if (sources[2].revents == 0) continue;
    if (const std::string_view piece = take_from(output_); !piece.empty()) return piece;
  }
  while (take_errors()) continue;
  return take_from(output_);
}

const Outcome& Process::wait(const Listener& on_output) {
  for (std::string_view piece; !(piece = read().value()).empty();) {
    if (on_output) on_output(piece);
  }
  return outcome_.value();
}

double Process::cpu_s() const { return outcome_ ? outcome_->cpu_s : cpu_s_under(keeper_); }

/// What the pipe holds now. It is closed at its end.
std::string_view Process::take_from(Descriptor& pipe) {
  const ssize_t count = ::read(pipe.number(), buffer_.data(), buffer_.size());
  if (count == 0) pipe = {};
  return {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

bool Process::take_errors() {
  const std::string_view piece = take_from(errors_);
  errors_tail_.add(piece);
  if (on_errors_) on_errors_(piece);
  return !piece.empty();
}

void Process::take_outcome() {
  Outcome outcome;
  ssize_t count = ::read(link_.number(), &outcome, sizeof outcome);
  // A keeper that ends without reading what `terminate` sent leaves this error before its outcome.
  if (count < 0 && errno == ECONNRESET) count = ::read(link_.number(), &outcome, sizeof outcome);
  if (count != sizeof outcome) {
    throw std::runtime_error("the keeper of a program was killed, so the program may still run");
  }
  outcome_ = outcome;
}

int exit_status_of(const Outcome& outcome) {
  constexpr int cannot_execute = 126;
  if (outcome.start_error != 0) return cannot_execute;
  const int status = outcome.wait_status;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

std::string explain_ending(const Outcome& outcome, const Tail& errors) {
  if (outcome.start_error != 0) {
    return fmt::format("it cannot be started: {}{}", std::strerror(outcome.start_error),
                       outcome.start_error == ENOEXEC ? "; a script must start with #!" : "");
  }
  const int signal = WTERMSIG(outcome.wait_status);
  const std::string how =
      outcome.killed ? "it was stopped"
      : WIFSIGNALED(outcome.wait_status)
          ? fmt::format("it was ended by signal {} ({})", signal, strsignal(signal))
          : fmt::format("it ended with status {}", exit_status_of(outcome));
  const std::string words = errors.last_lines();
  return words.empty() ? how : fmt::format("{}, after \"{}\"", how, words);
}

}  // namespace boardbench::programs

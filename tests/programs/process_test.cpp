#include "workloads/programs/process.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <future>

#include "workloads/programs/tree.hpp"

namespace boardbench::programs {
namespace {

using namespace std::chrono_literals;

const Streams conversation{.input = std::nullopt};

/// Prints the number of a grandchild, which is in a session of its own and has lost its parent.
constexpr const char* stray = "(setsid sh -c 'echo $$; exec sleep 600' &); read line";

pid_t read_pid(Process& process) { return std::stoi(std::string(process.read().value())); }

bool exists(pid_t process) { return state_of(process).letter != 0; }

TEST(Process, HoldsAConversationAndKeepsTheEndOfItsErrors) {
  Process process(shell_command("seq 99999 >&2; while read n; do echo $((n * n)); done; exit 3"),
                  conversation);
  process.write("12\n");
  EXPECT_EQ(process.read(), "144\n");
  EXPECT_EQ(process.read(1ms), std::nullopt);
  process.close_input();
  EXPECT_EQ(process.read(), "");
  const Outcome& outcome = process.wait();
  EXPECT_EQ(explain_ending(outcome, process.errors()),
            R"(it ended with status 3, after "99997\n99998\n99999")");
  EXPECT_FALSE(outcome.killed || outcome.left_work);
}

TEST(Process, TakesMoreInputThanItsPipesHoldBeforeAnyIsRead) {
  const std::string text(1 << 20, 'x');
  Process process(split_command("cat"), conversation);
  process.write(text);
  process.close_input();
  std::string echo;
  process.wait([&](std::string_view piece) { echo += piece; });
  EXPECT_TRUE(echo == text);
}

TEST(Process, MayBeTerminatedAsItEnds) {
  for (int trial = 0; trial < 100; ++trial) {
    Process process(split_command("true"), {});
    std::this_thread::sleep_for(trial * 20us);
    process.terminate();
    EXPECT_NO_THROW(process.wait());
  }
}

TEST(Process, NoDescendantOutlivesTheProgram) {
  Process process(shell_command(stray), conversation);
  const pid_t grandchild = read_pid(process);
  EXPECT_EQ(std::ranges::count(descendants_of(process.keeper()), grandchild), 1);
  process.close_input();
  EXPECT_TRUE(process.wait().left_work);
  EXPECT_FALSE(exists(grandchild));
}

TEST(Process, AStopOrTheDestructorEndsItsOwnTreeAndNoOther) {
  const std::stop_source source;
  Process stopped(shell_command(stray), conversation, source.get_token());
  std::optional<Process> dropped(std::in_place, shell_command(stray), conversation);
  const pid_t first = read_pid(stopped);
  const pid_t second = read_pid(*dropped);
  source.request_stop();
  EXPECT_TRUE(stopped.wait().killed);
  EXPECT_FALSE(exists(first));
  EXPECT_TRUE(exists(second));
  dropped.reset();
  EXPECT_FALSE(exists(second));
}

TEST(Process, ManyThreadsStartProgramsThatOutliveThem) {
  const auto start = [] { return std::make_unique<Process>(split_command("cat"), conversation); };
  std::vector<std::future<std::unique_ptr<Process>>> starting(16);
  for (auto& one : starting) one = std::async(std::launch::async, start);
  for (auto& one : starting) {
    const std::unique_ptr<Process> process = one.get();
    process->write("echo");
    process->close_input();
    EXPECT_EQ(process->read(), "echo");
    EXPECT_FALSE(process->wait().killed);
  }
}

TEST(Process, CpuTimeCoversAnOrphanWhileItRunsAndAfterwards) {
  Process process(shell_command("(setsid yes > /dev/null &); read line"), conversation);
  while (process.cpu_s() < 0.05) process.read(10ms);
  process.kill();
  EXPECT_GE(process.wait().cpu_s, 0.049);
}

TEST(Process, SaysWhyAProgramDidNotStart) {
  Process process(split_command("/no/such/program"), {});
  EXPECT_EQ(process.wait().start_error, ENOENT);
}

TEST(Tail, CutsBetweenCharacters) {
  for (const char* end : {"", "a", "ab"}) {
    Tail tail;
    for (int count = 0; count < 1000; ++count) tail.add("€");
    tail.add(end);
    EXPECT_TRUE(tail.last_lines().starts_with("...€€")) << tail.last_lines();
  }
}

}  // namespace
}  // namespace boardbench::programs

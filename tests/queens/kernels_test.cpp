// What every kernel in the registry must do, on every instruction set.
#include <gtest/gtest.h>

#include <chrono>
#include <map>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include "core/random.hpp"
#include "queens/effort.hpp"
#include "queens/problems.hpp"
#include "support/known_answers.hpp"
#include "support/run_tasks.hpp"
#include "workloads/queens/kernels/answer.hpp"

namespace boardbench::queens {
namespace {

using testing::default_job;
using testing::known_answers;
using testing::run_tasks;

/// The known counts, with no first-row counts for a kernel that gives none.
Answer known_answer(const Problem& problem) {
  static const auto totals = known_answers("queens-totals.csv");
  static const auto first_rows = known_answers("queens-first-row.csv");
  Answer answer;
  answer.solutions = std::stoull(totals.at(problem.size - 1).at(1));
  if (problem.distinct) answer.distinct = std::stoull(totals.at(problem.size - 1).at(2));
  for (const auto& row : first_rows) {
    if (problem.kernel->counts_first_row && std::stoi(row.at(0)) == problem.size) {
      answer.first_row.push_back(std::stoull(row.at(2)));
    }
  }
  return answer;
}

void expect_known_answer(const Problem& problem, const Tally& tally) {
  SCOPED_TRACE("size " + std::to_string(problem.size) + ", depth " +
               std::to_string(problem.split_depth));
  const Answer answer = read_answer(problem, tally);
  const Answer known = known_answer(problem);
  EXPECT_EQ(answer.solutions, known.solutions);
  EXPECT_EQ(answer.first_row, known.first_row);
  EXPECT_EQ(answer.distinct, known.distinct);
  EXPECT_EQ(find_fault(problem, tally), std::nullopt);
}

struct Variant {
  const Kernel* kernel;
  Isa isa;
};

std::vector<Variant> all_variants() {
  std::vector<Variant> variants;
  for (const Kernel& kernel : kernels()) {
    for (const Isa isa : isa_variants()) {
      if (kernel.vectorised || isa == scalar_isa()) variants.push_back({&kernel, isa});
    }
  }
  return variants;
}

class EveryKernel : public ::testing::TestWithParam<Variant> {
 protected:
  const Kernel& kernel = *GetParam().kernel;
  Isa isa = GetParam().isa;

  void expect_right(const Problem& problem) const {
    expect_known_answer(problem, run_tasks(*split(problem), isa));
  }
};

INSTANTIATE_TEST_SUITE_P(Queens, EveryKernel, ::testing::ValuesIn(all_variants()),
                         [](const auto& variant) {
                           return std::string(variant.param.kernel->name) + "_" +
                                  std::string(variant.param.isa.name) + "_" +
                                  std::to_string(variant.index);
                         });

TEST_P(EveryKernel, MatchesTheKnownCounts) {
  const std::map<std::string_view, int> largest{
      {"bitmask", 14}, {"simd", 15}, {"join", 16}, {"parity", 16}};
  const int quick = largest.contains(kernel.name) ? largest.at(kernel.name) : 12;
  const int last = testing::fast_build ? quick : quick - 2;
  for (int size = 1; size <= last; ++size) expect_right(default_job(kernel, size, true));
}

TEST_P(EveryKernel, IsRightAtEveryDepthAndBeyondTheBoard) {
  for (int size = 1; size <= 9; ++size) {
    for (int wanted = 1; wanted <= size + 2; ++wanted) {
      expect_right({size, &kernel, usable_split_depth(kernel, size, wanted)});
    }
  }
}

TEST_P(EveryKernel, KeepsNoStateBetweenJobs) {
  for (const int size : {8, 9, 8}) expect_right(default_job(kernel, size));
}

TEST_P(EveryKernel, IsRightWithTasksShuffledOverThreads) {
  const Problem problem = default_job(kernel, kernel.has_depth ? 11 : 14, true);
  const auto tasks = split(problem);
  std::vector<std::uint64_t> order(tasks->size());
  std::iota(order.begin(), order.end(), 0);
  Random(1).shuffle(std::span(order));
  for (const std::size_t threads : {1, 2, 8}) {
    std::vector<Tally> sums(threads);
    const auto work = [&](std::size_t thread) {
      const auto worker = tasks->make_worker(isa);
      for (std::size_t at = thread; at < order.size(); at += threads) {
        sums[thread] += worker->run(order[at], {}).value();
      }
    };
    std::vector<std::jthread> team;
    team.reserve(threads);
    for (std::size_t thread = 0; thread < threads; ++thread) team.emplace_back(work, thread);
    team.clear();
    Tally total;
    for (const Tally& sum : sums) total += sum;
    expect_known_answer(problem, total);
  }
}

/// A hash of the numbers of tasks at every size, and of some tallies on small boards.
std::uint64_t hash_of_tasks(const Kernel& kernel, int revision, Isa isa) {
  std::uint64_t hash = 0;
  const auto add = [&](Problem problem, std::uint64_t samples) {
    problem.revision = std::min(revision, latest_revision(kernel, problem.size));
    const auto tasks = split(problem);
    const auto worker = tasks->make_worker(isa);
    hash = mix(hash, tasks->size());
    std::map<std::uint64_t, Tally> tallies;  // A short list has fewer tasks than samples.
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
      const std::uint64_t task = sample * tasks->size() / samples;
      if (!tallies.contains(task)) tallies[task] = worker->run(task, {}).value();
      for (const std::uint64_t slot : tallies[task].slots) hash = mix(hash, slot);
    }
  };
  for (const int size : {9, 10}) add(default_job(kernel, size, true), 400);
  for (const int size : {14, 15}) add({size, &kernel, usable_split_depth(kernel, size, 6)}, 200);
  for (int size = 16; size <= max_size; ++size) {
    add({size, &kernel, usable_split_depth(kernel, size, 3), true}, 0);
  }
  return hash;
}

// Should this fail, raise the kernel's revision in the registry, and pin the new hash here.
TEST_P(EveryKernel, NumbersItsTasksAsItsRevisionsPromise) {
  const std::map<std::pair<std::string_view, int>, std::uint64_t> pinned{
      {{"classic", 1}, 3563797602981794685U}, {{"bitmask", 1}, 4031375381507586014U},
      {{"simd", 1}, 640368788477427517U},     {{"join", 1}, 3887984193827890843U},
      {{"join", 2}, 14571211672930072347U},   {{"parity", 1}, 8840078993710354650U},
  };
  EXPECT_EQ(latest_revision(kernel, max_size), kernel.revision);
  for (int revision = 1; revision <= kernel.revision; ++revision) {
    EXPECT_EQ(hash_of_tasks(kernel, revision, isa), pinned.at({kernel.name, revision}));
  }
}

/// Starts a task that would run for seconds or years, and stops it.
std::optional<Tally> run_until_stopped(const TaskList& tasks, Isa isa) {
  const auto worker = tasks.make_worker(isa);
  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    source.request_stop();
  });
  return worker->run(tasks.size() * 17 / 32, source.get_token());
}

TEST_P(EveryKernel, StopsInsideATaskOfTheLargestBoards) {
  for (const int size : {max_size - 1, max_size}) {
    const auto tasks = split({size, &kernel, usable_split_depth(kernel, size, 1)});
    EXPECT_EQ(run_until_stopped(*tasks, isa), std::nullopt);
  }
}

TEST_P(EveryKernel, GivesNothingForAStoppedTaskAndThenCarriesOn) {
  const Problem problem = default_job(kernel, 10, true);
  const auto tasks = split(problem);
  const auto worker = tasks->make_worker(isa);
  std::stop_source stopped;
  stopped.request_stop();
  Tally sum;
  for (std::uint64_t task = 0; task < tasks->size(); ++task) {
    EXPECT_EQ(worker->run(task, stopped.get_token()), std::nullopt);
    sum += worker->run(task, {}).value();
  }
  expect_known_answer(problem, sum);
}

void expect_recounts_agree(const Problem& problem, std::uint64_t most_samples) {
  const auto tasks = split(problem);
  const auto audit = split_for_audit(problem);
  ASSERT_EQ(audit->size(), tasks->size());
  const auto counter = tasks->make_worker(best_isa());
  const auto auditor = audit->make_worker(best_isa());
  const std::uint64_t samples = std::min(most_samples, tasks->size());
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    const std::uint64_t task = (2 * sample + 1) * tasks->size() / (2 * samples);
    ASSERT_EQ(auditor->run(task, {}), counter->run(task, {}))
        << problem.kernel->name << ", size " << problem.size << ", task " << task;
  }
}

TEST(Audit, AgreesOnEveryTaskOfSmallBoards) {
  for (const Kernel& kernel : kernels()) {
    for (int size = 1; size <= 9; ++size) {
      for (const int depth : {1, 2, 4, 5, size}) {
        expect_recounts_agree({size, &kernel, usable_split_depth(kernel, size, depth), true},
                              max_tasks);
      }
    }
  }
  // These boards have solutions that a quarter turn leaves unchanged.
  for (const int size : {12, 13}) {
    expect_recounts_agree(default_job(testing::kernel_named("join"), size, true), max_tasks);
  }
}

TEST(Audit, AgreesOnSamplesOfLargerBoards) {
  for (const Kernel& kernel : kernels()) {
    for (int size = 14; size <= (testing::fast_build ? 19 : 17); ++size) {
      expect_recounts_agree({size, &kernel, usable_split_depth(kernel, size, 7), true},
                            kernel.has_depth ? 30 : 3);
    }
  }
}

TEST(Audit, StopsInsideATaskOfTheLargestBoard) {
  for (const Kernel& kernel : kernels()) {
    const auto tasks =
        split_for_audit({max_size, &kernel, usable_split_depth(kernel, max_size, 1)});
    EXPECT_EQ(run_until_stopped(*tasks, best_isa()), std::nullopt);
  }
}

TEST(KernelsWithNoDepth, AreRightWhereListsAreLongEnoughToSplit) {
  for (const auto& [name, size] : {std::pair{"join", 18}, {"parity", 17}, {"parity", 18}}) {
    const Problem problem =
        default_job(testing::kernel_named(name), testing::fast_build ? size : size - 2, true);
    expect_known_answer(problem, run_tasks(*split(problem), best_isa()));
  }
}

}  // namespace
}  // namespace boardbench::queens

// Whole tasks of `join`: as they were released, divided, and counted in little memory.
#include <gtest/gtest.h>

#include <array>

#include "core/random.hpp"
#include "queens/effort.hpp"
#include "queens/problems.hpp"
#include "workloads/queens/kernels/join/counter.hpp"
#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/join/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens::join {
namespace {

Problem problem_of(int size, int revision) {
  return {.size = size, .kernel = &testing::kernel_named("join"), .revision = revision};
}

// The figures of these two tests come from a build of version 1.0.0.
TEST(RevisionOne, PairsWhatTheReleaseDid) {
  std::uint64_t hash = 0;
  for (int size = 1; size <= max_size; ++size) {
    const Plan plan(size, cuts(size, 1));
    for (std::uint64_t sample = 0; sample < 100; ++sample) {
      for (const auto& [top, bottom, weight] : plan.pairings(sample * plan.size() / 100)) {
        const std::array<std::uint64_t, 5> facts{top.left_columns, top.right_columns,
                                                 top.lesser_rows.size(), bottom.tied_rows.size(),
                                                 weight};
        for (const std::uint64_t fact : facts) hash = mix(hash, fact);
      }
    }
  }
  EXPECT_EQ(hash, 5845191873749155800U);
}

TEST(RevisionOne, CountsWhatTheReleaseDid) {
  struct Released {
    int size;
    std::uint64_t task;
    std::uint64_t solutions;
  };
  constexpr auto released = std::to_array<Released>({{16, 711, 5084},
                                                     {17, 857, 54800},
                                                     {17, 2501, 6172},
                                                     {18, 1834, 76704},
                                                     {19, 5812, 306752},
                                                     {19, 8272, 20252},
                                                     {20, 10808, 1064220},
                                                     {21, 19917, 1907800},
                                                     {21, 28551, 547284},
                                                     {22, 37687, 1364464},
                                                     {23, 326734, 1079160},
                                                     {23, 474455, 13743008},
                                                     {24, 236347, 16304},
                                                     {25, 1737, 1038496},
                                                     {25, 1357351, 311544},
                                                     {26, 5943, 104}});
  for (const auto& [size, task, solutions] : released) {
    const auto tasks = split(problem_of(size, 1));
    for (const Isa isa : isa_variants()) {
      EXPECT_EQ(tasks->make_worker(isa)->run(task, {}).value()[total_slot], solutions)
          << isa.name << ", size " << size;
      if (!testing::fast_build) break;
    }
  }
}

TEST(Revisions, DivideOnlyTheLargestBoard) {
  for (int size = 1; size <= max_size; ++size) {
    const int latest = queens::latest_revision(testing::kernel_named("join"), size);
    EXPECT_EQ(latest, size == 28 ? 2 : 1);
    EXPECT_EQ(split(problem_of(size, 0))->size(), split(problem_of(size, latest))->size());
  }
  EXPECT_EQ(split(problem_of(28, 2))->size(), 8 * split(problem_of(28, 1))->size());
}

TEST(Parts, AgreeWithARecountAndAddUpToTheWhole) {
  constexpr int cuts = 3;
  Random random(3);
  for (int size = 8; size <= 17; ++size) {
    const Plan whole(size);
    const Plan divided(size, cuts);
    Counter counter(size, Counter::usual_capacity(size), best_isa());
    for (int sample = 0; sample < 6; ++sample) {
      const std::uint64_t task = random.below(static_cast<std::uint32_t>(whole.size()));
      std::uint64_t sum = 0;
      for (std::uint64_t part = task; part < divided.size(); part += whole.size()) {
        const Pairing pairing = divided.pairings(part).back();
        const std::uint64_t solutions = counter.solutions(pairing, {});
        EXPECT_EQ(recount(size, pairing.top, 1 << 20, {}), solutions) << size << ", task " << part;
        sum += solutions;
      }
      EXPECT_EQ(sum, counter.solutions(whole.pairings(task).back(), {}))
          << size << ", task " << task;
    }
  }
}

// Both routes have to cut these pairings several times before their halves fit.
TEST(LittleRoom, ChangesNoCount) {
  constexpr std::size_t capacity = 1 << 13;
  for (const auto& [size, task] : {std::pair{19, 5812}, {20, 10808}, {21, 28551}}) {
    const Plan plan(size);
    const Pairing pairing = plan.pairings(task).back();
    const std::uint64_t expected = Counter(size, 1 << 20, best_isa()).solutions(pairing, {});
    HalfLister lister((size + 1) / 2, capacity, best_isa());
    ASSERT_TRUE(lister.list(pairing.top, {}).overflowed ||
                lister.list(pairing.bottom, {}).overflowed)
        << size;
    EXPECT_EQ(recount(size, pairing.top, capacity / 2, {}), expected);
    for (const Isa isa : isa_variants()) {
      EXPECT_EQ(Counter(size, capacity, isa).solutions(pairing, {}), expected)
          << isa.name << " " << size;
    }
  }
}

}  // namespace
}  // namespace boardbench::queens::join

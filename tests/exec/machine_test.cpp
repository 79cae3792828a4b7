#include "exec/threads/machine.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/temp_folder.hpp"

namespace boardbench::exec {
namespace {

TEST(Topology, FillsPhysicalCoresFirstWhereverTheirThreadsAreNumbered) {
  const Topology adjacent = synthetic_topology("package:2 numa:1 core:2 pu:2");
  EXPECT_EQ(adjacent.cpus, (std::vector{0, 2, 4, 6, 1, 3, 5, 7}));
  EXPECT_EQ(adjacent.cores, 4);
  EXPECT_EQ(adjacent.numa_nodes, 2);
  EXPECT_EQ(synthetic_topology("core:2 pu:2(indexes=0,2,1,3)").cpus, (std::vector{0, 1, 2, 3}));
}

// CPUs 0 and 1 are slow cores. Two fast cores have CPUs 2 and 3, and 4 and 5.
TEST(Topology, FillsFastCoresFirstAndTellsWhenSlowOnesJoinThem) {
  const Topology hybrid = synthetic_topology(TEST_DATA "/hybrid-processor.xml");
  EXPECT_EQ(hybrid.cpus, (std::vector{2, 4, 0, 1, 3, 5}));
  EXPECT_FALSE(hybrid.spans_kinds(2));
  EXPECT_TRUE(hybrid.spans_kinds(3));
  EXPECT_TRUE(hybrid.spans_kinds(100));
  EXPECT_FALSE(synthetic_topology("core:4 pu:2").spans_kinds(8));
}

TEST(Topology, HasNoLimitOfAThousandCpus) {
  const Topology large = synthetic_topology("package:8 numa:1 core:128 pu:2");
  EXPECT_EQ(std::set(large.cpus.begin(), large.cpus.end()).size(), 2048U);
  EXPECT_EQ(large.cores, 1024);
  EXPECT_EQ(large.cpus[1023], 2046);
}

TEST(Quota, IsTheTightestInTheHierarchy) {
  const testing::TempFolder root;
  root.write("proc/self/cgroup", "0::/jobs/7\n");
  root.write("sys/fs/cgroup/jobs/7/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/jobs/7/memory.max", "max\n");
  EXPECT_FALSE(read_quota(root.path()).cores);
  EXPECT_FALSE(read_quota(root.path()).memory_bytes);

  root.write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  root.write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/jobs/memory.max", "4096\n");
  EXPECT_EQ(read_quota(root.path()).cores, 2);
  EXPECT_TRUE(read_quota(root.path()).group.ends_with("/jobs"));
  EXPECT_EQ(read_quota(root.path()).memory_bytes, 4096U);
}

TEST(Quota, ReadsVersionOne) {
  const testing::TempFolder root;
  root.write("proc/self/cgroup", "5:memory:/box\n4:cpu,cpuacct:/box\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_quota_us", "150000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(read_quota(root.path()).cores, 3);
}

Machine rank_on(const char* host, std::vector<int> cpus, std::optional<int> quota = {},
                const char* group = "") {
  Machine machine;
  machine.host = host;
  machine.usable_cores = quota.value_or(static_cast<int>(cpus.size()));
  machine.topology.cpus = std::move(cpus);
  machine.quota = {quota, group, {}};
  return machine;
}

TEST(Cluster, RanksShareTheCpusAndTheQuotaThatTheyHaveInCommon) {
  const auto cores = [](const std::vector<Machine>& ranks) {
    return combine_machines(ranks).total_cores;
  };
  EXPECT_EQ(cores({rank_on("a", {0, 1}), rank_on("a", {0, 1})}), 2);
  EXPECT_EQ(cores({rank_on("a", {0, 1}), rank_on("b", {0, 1})}), 4);
  EXPECT_EQ(cores({rank_on("a", {0, 1}, 1, "job"), rank_on("a", {0, 1}, 1, "job")}), 1);
  EXPECT_EQ(cores({rank_on("a", {0}, 1, "job"), rank_on("a", {1}, 1, "job")}), 1);
  EXPECT_EQ(cores({rank_on("a", {0, 1}, 1, "task0"), rank_on("a", {0, 1}, 1, "task1")}), 2);
}

}  // namespace
}  // namespace boardbench::exec

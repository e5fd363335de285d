#include <gtest/gtest.h>

#include "bench/execution.hpp"
#include "process/process_tree.hpp"
#include "process/resources.hpp"
#include "util/files.hpp"

namespace qb {
namespace {

std::uint32_t cores_with(const std::map<std::string, std::string>& files) {
  const ScratchFolder root;
  for (const auto& [name, text] : files) {
    make_folder((root.path() / name).parent_path());
    replace_file(root.path() / name, text);
  }
  return usable_cores(root.path());
}

TEST(UsableCores, RespectAQuotaOnAParentGroup) {
  EXPECT_EQ(cores_with({{"proc/self/cgroup", "0::/outer/inner\n"},
                        {"sys/fs/cgroup/outer/cpu.max", "50000 100000\n"},
                        {"sys/fs/cgroup/outer/inner/cpu.max", "max 100000\n"}}),
            1U);
}

TEST(UsableCores, RespectAVersionOneQuota) {
  EXPECT_EQ(cores_with({{"proc/self/cgroup", "5:memory:/\n4:cpu,cpuacct:/job\n"},
                        {"sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n"},
                        {"sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n"}}),
            1U);
}

TEST(UsableCores, IgnoreAnUnlimitedGroup) {
  EXPECT_EQ(cores_with({{"proc/self/cgroup", "0::/\n"}, {"sys/fs/cgroup/cpu.max", "max 100000\n"}}),
            cores_with({}));
}

TEST(UsableMemory, RespectsTheLimitOfAGroup) {
  const ScratchFolder root;
  make_folder(root.path() / "proc/self");
  make_folder(root.path() / "sys/fs/cgroup/job");
  write_file(root.path() / "proc/self/cgroup", "0::/job\n");
  write_file(root.path() / "sys/fs/cgroup/memory.max", "max\n");
  write_file(root.path() / "sys/fs/cgroup/job/memory.max", "805306368\n");
  EXPECT_EQ(usable_memory(root.path()), 768U << 20);
}

TEST(TimeLimit, LeavesOutOnlyWhatOtherProgramsTook) {
  EXPECT_DOUBLE_EQ(seconds_lost_by(0.4, 1.2, 1.6, 1), 1.2);  // beside three busy programs
  EXPECT_DOUBLE_EQ(seconds_lost_by(0, 0, 60, 1), 0);         // asleep
  EXPECT_DOUBLE_EQ(seconds_lost_by(2, 6, 1, 2), 0);          // eight threads on two idle cores
  EXPECT_DOUBLE_EQ(seconds_lost_by(1, 1, 1, 2), 0.5);        // two threads with half of each core
}

TEST(MemoryLimit, IsLoweredOnASmallMachineOnlyIfTheUserSetNone) {
  constexpr std::uint64_t kGigabyte = 1 << 30;
  Config config =
      parse_config("benchmarks: [{solvers: a, n: 8}, {solvers: a, n: 8, memory: 4GB}]", "a.yaml");
  fit_to_machine(config, 4 * kGigabyte);
  EXPECT_EQ(config.benchmarks[0].settings.memory, 3 * kGigabyte);
  EXPECT_EQ(config.benchmarks[1].settings.memory, 4 * kGigabyte);
}

}  // namespace
}  // namespace qb

#include "process/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "io/files.hpp"
#include "model/problem.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

double cores_in_affinity() {
  std::array<cpu_set_t, kMostThreads / CPU_SETSIZE> sets{};
  if (sched_getaffinity(0, sizeof(sets), sets.data()) != 0) return 1;
  return CPU_COUNT_S(sizeof(sets), sets.data());
}

// cgroup v2 keeps the quota and its period in one file, and v1 in two.
double quota_of(const fs::path& group) {
  std::istringstream numbers(read_system_file(group / "cpu.max") +
                             read_system_file(group / "cpu.cfs_quota_us") +
                             read_system_file(group / "cpu.cfs_period_us"));
  double quota = 0;
  double period = 0;
  return numbers >> quota >> period && quota > 0 && period > 0 ? quota / period : kMostThreads;
}

}  // namespace

std::uint32_t usable_cores(const fs::path& root) {
  double cores = cores_in_affinity();
  for (const std::string& line : split(read_system_file(root / "proc/self/cgroup"), '\n')) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const bool controls_cpu = std::ranges::count(split(fields[1], ','), "cpu") != 0;
    if (!fields[1].empty() && !controls_cpu) continue;
    // The quota of every group on the way down applies.
    fs::path group = root / (controls_cpu ? "sys/fs/cgroup/cpu" : "sys/fs/cgroup");
    cores = std::min(cores, quota_of(group));
    for (const fs::path& step : fs::path(fields[2]).relative_path()) {
      cores = std::min(cores, quota_of(group /= step));
    }
  }
  return static_cast<std::uint32_t>(std::ceil(cores));
}

}  // namespace qb

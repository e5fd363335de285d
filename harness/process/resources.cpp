#include "process/resources.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <sstream>

#include "util/error.hpp"
#include "util/files.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

constexpr std::uint32_t kMaxCpus = 4096;
using CpuSets = std::array<cpu_set_t, kMaxCpus / CPU_SETSIZE>;

double cores_in_affinity() {
  CpuSets sets{};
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
  return numbers >> quota >> period && quota > 0 && period > 0 ? quota / period : kMaxCpus;
}

// The limits of every cgroup on the way down to this process's own apply.
std::vector<fs::path> groups_for(const std::string& controller, const fs::path& root) {
  std::vector<fs::path> groups;
  for (const std::string& line : split(read_system_file(root / "proc/self/cgroup"), '\n')) {
    const std::vector<std::string> fields = split(line, ':');
    if (fields.size() < 3) continue;
    const bool is_version_1 = std::ranges::count(split(fields[1], ','), controller) != 0;
    if (!fields[1].empty() && !is_version_1) continue;
    groups.push_back(root / "sys/fs/cgroup" / (is_version_1 ? controller : ""));
    for (const fs::path& step : fs::path(fields[2]).relative_path())
      groups.push_back(groups.back() / step);
  }
  return groups;
}

}  // namespace

std::uint32_t usable_cores(const fs::path& root) {
  double cores = cores_in_affinity();
  for (const fs::path& group : groups_for("cpu", root)) cores = std::min(cores, quota_of(group));
  return static_cast<std::uint32_t>(std::ceil(cores));
}

std::vector<std::uint32_t> choose_cores(std::uint32_t count) {
  static const std::vector<std::uint32_t> all = [] {
    CpuSets sets{};
    sched_getaffinity(0, sizeof(sets), sets.data());
    std::multimap<int, std::uint32_t> by_turn;
    std::map<std::string, int> turns;
    for (std::uint32_t cpu = 0; cpu < kMaxCpus; ++cpu) {
      if (!CPU_ISSET_S(cpu, sizeof(sets), sets.data())) continue;
      by_turn.emplace(turns[read_system_file(fmt::format(
                          "/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu))]++,
                      cpu);
    }
    std::vector<std::uint32_t> cpus;
    std::ranges::copy(by_turn | std::views::values, std::back_inserter(cpus));
    return cpus;
  }();
  return {all.data(), all.data() + std::min<std::size_t>(count, all.size())};
}

void keep_to_cores(const std::vector<std::uint32_t>& cores) {
  if (cores.empty()) return;
  CpuSets sets{};
  for (const std::uint32_t cpu : cores) CPU_SET_S(cpu, sizeof(sets), sets.data());
  if (sched_setaffinity(0, sizeof(sets), sets.data()) != 0)
    fail_with_errno("choose", "the cores of a program");
  setenv("OMP_NUM_THREADS", std::to_string(cores.size()).c_str(), 1);
}

std::uint64_t usable_memory(const fs::path& root) {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const fs::path& group : groups_for("memory", root)) {
    std::istringstream text(read_system_file(group / "memory.max") +
                            read_system_file(group / "memory.limit_in_bytes"));
    if (std::uint64_t limit = 0; text >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

std::uint64_t own_peak_memory() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

}  // namespace qb

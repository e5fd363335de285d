// The cores and the memory that this process may use.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace qb {

// How many threads can run at once, given this process's CPU affinity and cgroup quotas.
// `root` is where /proc and /sys are found.
std::uint32_t usable_cores(const std::filesystem::path& root = "/");

// So many of this process's processors. Those that share a core with an earlier one come last.
std::vector<std::uint32_t> choose_cores(std::uint32_t count);
// Keeps this process and its children to these, and tells OpenMP their number.
void keep_to_cores(const std::vector<std::uint32_t>& cores);

// The machine's, or less if a cgroup says so.
std::uint64_t usable_memory(const std::filesystem::path& root = "/");

// The largest resident size that this process has had, in bytes.
std::uint64_t own_peak_memory();

}  // namespace qb

#pragma once

#include <cstdint>
#include <filesystem>

namespace qb {

// How many threads can run at once, given this process's CPU affinity and cgroup quotas.
// `root` is where /proc and /sys are found.
std::uint32_t usable_cores(const std::filesystem::path& root = "/");

}  // namespace qb

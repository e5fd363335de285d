// Reads a config's `defaults` and `benchmarks`.
#pragma once

#include "config/config.hpp"

namespace qb {

// What the section leaves open stays as in `settings`.
Settings read_settings(const Section& section, Settings settings);

// Each benchmark has a name of its own afterwards.
std::vector<BenchmarkConfig> read_benchmarks(const Node& list, const Settings& defaults,
                                             const fs::path& folder,
                                             std::vector<std::string>& warnings);

}  // namespace qb

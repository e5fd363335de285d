#pragma once

#include <string>
#include <vector>

#include "registry/registry.hpp"

namespace qb {

// The solvers of one library. Its code runs only in a worker, even to list them.
std::vector<SolverInfo> list_plugin(const PluginSource& source);

// The built-in solvers, those of `plugins`, and those on QBENCH_PLUGIN_PATH.
Registry discover_solvers(const std::vector<PluginSource>& plugins);

}  // namespace qb

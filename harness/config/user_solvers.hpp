// The `plugins` and `commands` of a config.
#pragma once

#include <vector>

#include "config/node.hpp"
#include "io/files.hpp"
#include "model/solver_info.hpp"

namespace qb {

PluginSource read_plugin_source(const Node& node, const fs::path& folder);

// One solver, or with `files` one for each file. Adds to `warnings` any folder that lacks its file.
std::vector<SolverInfo> read_commands(const Node& node, const fs::path& folder,
                                      std::vector<std::string>& warnings);

}  // namespace qb

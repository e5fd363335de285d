// Paths in a config, which are relative to its folder.
#pragma once

#include <vector>

#include "config/node.hpp"
#include "io/files.hpp"

namespace qb {

// A leading "~/" is the home folder.
fs::path path_in(const Node& node, const fs::path& folder);

// What one or more patterns such as submissions/*.cpp match, in order. No match is a UserError,
// and a folder without the file adds a warning.
std::vector<fs::path> paths_matching(const Node& patterns, const fs::path& folder,
                                     std::vector<std::string>& warnings);

}  // namespace qb

// Reads the entries of a config's `plugins`, `commands` and `sources`.
#pragma once

#include "config/config.hpp"

namespace qb {

ConventionChoice read_convention(const Section& section);

// `flags` and `compiler`. `parse` reads a compiler, and `folder` is where its path starts.
BuildChoices read_build_keys(const Section& section, const std::vector<Language>& languages,
                             const fs::path& folder, decltype(parse_compiler) parse);

SolverSpec read_plugin(const Node& node, const fs::path& folder, const Config& config);

// Each of these adds one solver to the config, or one for each file that the entry matches.
void read_commands(const Node& node, const fs::path& folder, Config& config);
void read_sources(const Node& node, const fs::path& folder, Config& config);

}  // namespace qb

// Which sources a plugin is to be built from, or was built from.
#pragma once

#include <vector>

#include "model/solver.hpp"
#include "source/language.hpp"
#include "util/files.hpp"

namespace qb {

// One spec for each plugin in the source or the folder that `spec` names; none if it names a
// library.
std::vector<SolverSpec> plugin_sources(const SolverSpec& spec,
                                       const std::vector<Language>& languages);

// Logs a warning if a source that the library was built from has changed since.
void warn_if_stale(const fs::path& library, const std::vector<Language>& languages);

}  // namespace qb

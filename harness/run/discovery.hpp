#pragma once

#include "registry/registry.hpp"

namespace qb {

// Finds every solver. Their code runs only in workers, even to list them.
Registry discover_solvers();

}  // namespace qb

#pragma once

#include "registry/registry.hpp"

#include <string>

namespace qb {

// The name of the fastest built-in solver that takes the problem.
std::string default_solver(const Registry& registry, const Problem& problem);

}  // namespace qb

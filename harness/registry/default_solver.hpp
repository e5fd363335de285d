#pragma once

#include <string>

#include "registry/registry.hpp"

namespace qb {

// The name of the fastest built-in solver that takes the problem.
std::string default_solver(const Registry& registry, const Problem& problem);

// For counts that are checkpointed or shared.
constexpr const char* kSolverWithUnits = "color-join";

}  // namespace qb

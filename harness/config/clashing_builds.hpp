#pragma once

#include "model/plan.hpp"
#include "registry/registry.hpp"

namespace qb {

// Throws a UserError if two commands of the plan differ in their builds alone. All builds run
// before any case, so both would be judged by the program of the last.
void refuse_clashing_builds(const Plan& plan, const Registry& registry);

}  // namespace qb

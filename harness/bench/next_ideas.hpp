// Finds the next idea that each source could try, and times what that idea is worth.
#pragma once

#include "exec/registry.hpp"
#include "model/plan.hpp"

namespace qb {

void add_next_ideas(Plan& plan, const Registry& solvers);

}  // namespace qb

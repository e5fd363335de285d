#pragma once

#include "counting/sums.hpp"
#include "model/problem.hpp"
#include "model/solver_info.hpp"

namespace qb {

// Counts a seeded choice of the stored units again, where possible with another value of the
// solver's `kernel` parameter than made them. Throws BadResult if a sum differs.
void recheck(const Sums& sums, const SolverInfo& solver, const Problem& problem,
             std::uint64_t how_many);

}  // namespace qb

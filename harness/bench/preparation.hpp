// Prepares each solver of a run once. The students of a class are prepared side by side, and not at
// all if an earlier run has graded the same files on the same assignment.
#pragma once

#include "bench/execution.hpp"
#include "bench/solvers.hpp"

namespace qb {

// `earlier` is the run that is resumed, or null.
void prepare_all(const Request& request, const std::vector<Lineup>& lineups, const Run* earlier,
                 Solvers& solvers, SolverFiles& files);

}  // namespace qb

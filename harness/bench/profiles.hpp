// Chooses the cases to profile, once all samples have been taken.
#pragma once

#include "bench/run_folder.hpp"
#include "bench/solvers.hpp"

namespace qb {

// Adds a profile to one outcome of each solver in each benchmark. Throws Interrupted.
void profile_solvers(const Run& run, Solvers& solvers, RunFolder& folder);

}  // namespace qb

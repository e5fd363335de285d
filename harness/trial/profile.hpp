// Finds each solver's hottest lines, once all samples have been taken.
#pragma once

#include "bench/run_folder.hpp"
#include "source/builds.hpp"

namespace qb {

// Adds a profile to one outcome of each solver in each benchmark, and keeps Callgrind's files in
// the folder. Throws Interrupted.
void profile_solvers(const Run& run, RunFolder& folder, const Registry& solvers, Builds& builds);

}  // namespace qb

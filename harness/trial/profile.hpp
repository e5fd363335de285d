// Finds a solver's hottest lines with Callgrind.
#pragma once

#include "source/builds.hpp"

namespace qb {

std::optional<std::string> why_no_profile(const Solver& solver);

// `outcome` with a profile of the job, or the wrong answer that it gave meanwhile. `seconds` is how
// long a call takes, and `folder` gets Callgrind's files.
Outcome with_profile(Outcome outcome, Job job, const Case& planned, double seconds, Builds& builds,
                     const fs::path& folder);

}  // namespace qb

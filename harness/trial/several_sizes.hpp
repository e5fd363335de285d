// Gives a program several sizes in one process, as its judge would.
#pragma once

#include "exec/executor.hpp"

namespace qb {

// Its failure, if it fails there at a size that it answers rightly alone. The solver's convention
// must take several sizes.
std::optional<Failure> failure_with_several_sizes(Executor& executor, const Solver& solver,
                                                  Settings limits);

}  // namespace qb

// Calls a solver at sizes of qbench's own choice, whatever sizes the user asked for.
#pragma once

#include "exec/executor.hpp"

namespace qb {

// Times a few counts up to N = 16, and gives each only a little more than the solver's start-up.
bool is_lookup_table(Executor& executor, const Solver& solver, const Problem& problem,
                     const Settings& settings);

// A program's median time in a few calls on a board with next to nothing to search.
std::optional<double> probe_start_up(Executor& executor, const Solver& solver, Settings settings);

}  // namespace qb

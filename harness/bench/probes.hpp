// Calls a solver at sizes of qbench's own choice, whatever sizes the user asked for.
#pragma once

#include "exec/builds.hpp"

namespace qb {

// Times a few counts up to N = 16, and gives each only a little more than the solver's start-up.
bool is_lookup_table(const Solver& solver, const Problem& problem, const Settings& settings);

// Notes each source's start-up, and whether it is a table, which would win any race on small
// boards.
void probe_sources(Plan& plan, const Builds& builds);

}  // namespace qb

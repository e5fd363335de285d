// Checks and times the cases of a plan, and journals each result as it comes.
#pragma once

#include "bench/procedure.hpp"
#include "exec/registry.hpp"
#include "exec/solver_files.hpp"

namespace qb {

// What cases are run with.
struct Bench {
  Executor& executor;
  const Registry& solvers;
  SolverFiles& files;
  std::function<void(const std::string& record)> journal;
};

// Runs the cases that have no outcome yet. Throws Interrupted. Returns false, without the result
// that may be of either version, if a solver's file is written to.
bool run_cases(Run run, const Procedure& procedure, const Bench& bench);

// Runs those cases of one solver that can share the machine with other solvers. It stops at the
// first case whose time could be ranked or is near a limit.
void run_quick_cases(Run run, const std::string& solver, std::uint64_t first_round,
                     const Procedure& procedure, const Bench& bench);

}  // namespace qb

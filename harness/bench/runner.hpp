// Checks and times the cases of a plan, and journals each result as it comes.
#pragma once

#include "exec/registry.hpp"
#include "exec/solver_files.hpp"
#include "model/run.hpp"
#include "util/line_file.hpp"

namespace qb {

enum class Purpose {
  kTime,
  kGrade,  // also explains each solver's first failure
  kCheck,  // the same, and stops there
};

// Runs the cases that have no outcome yet. Throws Interrupted. Returns false, without the result
// that may be of either version, if a solver's file is written to.
bool run_cases(Run run, Purpose purpose, const Registry& solvers, SolverFiles& files,
               AppendFile& journal);

// Runs those cases of one student that can share the machine with other students' programs, and
// returns their records. It stops at the first case whose time could be ranked or is near a limit.
std::string run_quick_cases(Run run, const std::string& student, std::uint64_t first_round,
                            const Registry& solvers, SolverFiles& files);

}  // namespace qb

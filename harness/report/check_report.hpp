// What `qbench check` prints.
#pragma once

#include "analysis/check.hpp"

namespace qb {

// The lines that follow the solver's name and task. `reproduction` is a command that shows the
// counterexample again, and `has_evidence` says whether what passed is enough for a verdict.
std::string check_report(const CheckVerdict& verdict, const Solver& solver, bool has_evidence,
                         const std::string& reproduction);

// The signs that the solver does not search.
std::optional<std::string> shortcut_warning(std::span<const Result> results);

// For a solver that does not build, or whose convention was not found.
std::string preparation_report(const SolverInfo& solver);

}  // namespace qb

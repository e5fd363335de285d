// The harness's side of the C plugin interface. Everything here runs solver code.
#pragma once

#include <qbench/plugin.h>

#include <string>
#include <vector>

#include "model/solver_info.hpp"

namespace qb {

struct NativeSolver {
  SolverInfo info;
  qbench_solver entry{};  // with zeros for the fields that are newer than the plugin
};

// The solvers of a shared library, or the built-in ones if `library` is empty.
std::vector<NativeSolver> load_solvers(const std::string& library);

// The solver that `info` describes.
NativeSolver load_solver(const SolverInfo& info);

}  // namespace qb

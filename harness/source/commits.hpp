// Asks git which commit a solver's files come from.
#pragma once

#include "model/solver.hpp"

namespace qb {

// Its start, with "+" if tracked files have changed since. Empty outside a repository, or without
// git.
std::string commit_of(const Solver& solver);

}  // namespace qb

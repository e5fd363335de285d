// Asks git which commit a solver's files come from.
#pragma once

#include "exec/executor.hpp"

namespace qb {

// Its start, with "+" if tracked files have changed since. Empty outside a repository, or without
// git.
std::string commit_of(Executor& executor, const Solver& solver);

}  // namespace qb

// Finds the likely mistake behind a failure, with a few more calls on small boards.
#pragma once

#include "exec/executor.hpp"

namespace qb {

// Gives `failure`, which `job` ended in, the best hint that those calls support.
void diagnose(Executor& executor, const Job& job, Outcome& failure);

// A program that also asks where the first queen stands may rightly say that it finds no solution.
void doubt_if_it_takes_more_input(Executor& executor, Job job, Outcome& failure);

// A crash or a hang often comes from what a compiler warns of, such as a missing `return`.
void add_compiler_warnings(Executor& executor, Solver solver, Outcome& failure);

}  // namespace qb

// Finds the likely mistake behind a failure, with a few more calls on small boards.
#pragma once

#include "exec/job.hpp"

namespace qb {

// The best hint for `failure`, which `job` ended in.
std::string diagnose(const Job& job, const Outcome& failure);

// A program that also asks where the first queen stands may rightly say that it finds no solution.
void doubt_if_it_takes_more_input(Job job, Outcome& failure);

// A crash or a hang often comes from what a compiler warns of, such as a missing `return`.
void add_compiler_warnings(Solver solver, Outcome& failure);

}  // namespace qb

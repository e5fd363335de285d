// What `count` and `solve` are asked: one problem for one solver.
#pragma once

#include "cli/command.hpp"
#include "model/solver_info.hpp"

#include <vector>

namespace qb {

struct Question {
  SolverInfo solver;
  Problem problem;
};

// `first`, and then the options that the next two functions read.
std::vector<Option> with_problem_options(std::vector<Option> first);
// A problem with its threads and seed.
Problem read_problem_options(const Arguments& arguments, Task task);
Parameters read_parameters(const Arguments& arguments, const SolverInfo& solver);

// `first`, and then the options that the next function reads.
std::vector<Option> with_instance_options(std::vector<Option> first);

// Puts the board of --instance into `problem`. Returns whether there is one.
bool read_instance_options(const Arguments& arguments, Problem& problem);

// The options that read_question reads, and then `more`.
std::vector<Option> question_options(const std::vector<Option>& more);

// With `by_units`, the default solver is one that has work units.
Question read_question(const Arguments& arguments, Task task, bool by_units = false);

}  // namespace qb

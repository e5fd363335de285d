// What `count` and `solve` are asked: one problem for one solver.
#pragma once

#include <vector>

#include "cli/command.hpp"
#include "model/solver_info.hpp"

namespace qb {

struct Question {
  SolverInfo solver;
  Problem problem;
};

// The options that read_question reads, and then `more`.
std::vector<Option> question_options(const std::vector<Option>& more);

// With `by_units`, the default solver is one that has work units.
Question read_question(const Arguments& arguments, Task task, bool by_units = false);

}  // namespace qb

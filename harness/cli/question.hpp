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

// The options that read_question reads, and then `more`.
std::vector<Option> question_options(const std::vector<Option>& more);

Question read_question(const Arguments& arguments, Task task);

}  // namespace qb

// What `count` and `solve` share: one problem for one solver.
#pragma once

#include "cli/command.hpp"
#include "model/solver.hpp"
#include "queens/placement.hpp"
#include "queens/references.hpp"

namespace qb {

struct Question {
  Solver solver;
  Problem problem;
};

// The options that read_question reads, and then `more`.
std::vector<Option> question_options(const std::vector<Option>& more);

// With `by_units`, the default solver is one that has work units.
Question read_question(const Arguments& arguments, Task task, bool by_units = false);

// Calls the solver once, with no limits, and hands its answer to `show` unless the checker finds it
// wrong. Then, or without an answer, it throws as throw_failure does.
void ask(const Question& question, const std::function<void(const Answer&)>& show);

// Hands over each board as the solver finds it. Their number is checked at the
// end.
void ask_for_all(const Question& question, BoardWriter& writer);

Option unique_option();

// With --unique, the count up to rotation and reflection.
void print_count(const Arguments& arguments, const Problem& problem, Wide total);

}  // namespace qb

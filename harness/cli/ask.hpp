#pragma once

#include "cli/question.hpp"
#include "model/answer.hpp"

#include <functional>

namespace qb {

// Calls the solver once, with no limits, and hands its answer to `show` unless the checker finds it
// wrong. Returns the exit code.
int ask(const Question& question, const std::function<void(const Answer&)>& show);

}  // namespace qb

#pragma once

#include <functional>

#include "cli/question.hpp"
#include "model/answer.hpp"

namespace qb {

// Calls the solver once, with no limits, and hands its answer to `show` unless the checker finds it
// wrong. Then, or without an answer, it throws as throw_failure does.
void ask(const Question& question, const std::function<void(const Answer&)>& show);

}  // namespace qb

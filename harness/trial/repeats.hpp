// Calls a solver again, since one call may be right or wrong by luck.
#pragma once

#include "exec/executor.hpp"

namespace qb {

// Whether a call is quick enough to be repeated many times.
bool is_quick(double seconds, double start_up);

// Repeats a job that has passed, within a small budget. Gives the outcome if it fails.
std::optional<Outcome> lapse_of(Executor& executor, const Job& job, double start_up);

// Whether a job that has given this wrong answer also gives another.
bool answers_vary(Executor& executor, const Job& job, const Outcome& wrong);

}  // namespace qb

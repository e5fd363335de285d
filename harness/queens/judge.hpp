// Decides whether an answer is right.
#pragma once

#include "model/board.hpp"
#include "model/run.hpp"

namespace qb {

// What the references, or placed queens that break a rule, tell about the board.
ExpectedAnswer expected_answer(const Problem& problem);

// The right answer to the task, if it is known.
AnswerValue expected_value(Task task, const ExpectedAnswer& expected);

// The status is ok, wrong, unreadable or unverified.
Outcome judge(const Problem& problem, const ExpectedAnswer& expected, const Answer& answer);

// Right if every board is valid, no two are equal, and their number is the count.
Outcome judge_all(const Problem& problem, const ExpectedAnswer& expected, BoardList& boards);

}  // namespace qb

// Decides whether an answer is right.
#pragma once

#include "model/answer.hpp"
#include "model/problem.hpp"
#include "model/run.hpp"

#include <optional>
#include <string>

namespace qb {

// What is known about a board before any solver under test has spoken.
struct Truth {
  std::optional<std::uint64_t> count = {};
  std::optional<bool> solvable = {};
};

Truth truth_of_empty_board(std::uint32_t n);

// The `expected` column: a count, "solution", "none", or empty when nothing is known.
std::string expected_text(Task task, const Truth& truth);

constexpr std::string_view kStateHint =
    "it was right on its first call in the process, so state is not reset between calls; look for "
    "a global or static variable";

// The status is ok, wrong or unverified.
Outcome judge(const Problem& problem, const Truth& truth, const Answer& answer);

}  // namespace qb

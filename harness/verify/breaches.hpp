// Checks queens against the constraints of a board.
#pragma once

#include <optional>
#include <string>

#include "model/problem.hpp"

namespace qb {

// The constraint that a queen on this square of the board breaks, if any.
std::optional<std::string> breach_by(const Problem& problem, Square queen);

// Whether the square is blocked, or on an excluded diagonal.
bool is_forbidden(const Problem& problem, Square square);

// Why the placed queens alone leave no solution, if they do.
std::optional<std::string> why_impossible(const Problem& problem);

}  // namespace qb

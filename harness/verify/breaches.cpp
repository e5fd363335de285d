#include "verify/breaches.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace qb {
namespace {

std::optional<std::string> forbidden(const Problem& problem, Square queen) {
  const Constraints& constraints = *problem.constraints;
  if (std::ranges::binary_search(constraints.blocks, queen))
    return fmt::format("the queen at {} is on a blocked square", describe(queen));
  if (std::ranges::binary_search(constraints.sums, queen.row + queen.column) ||
      std::ranges::binary_search(constraints.differences,
                                 queen.row + (problem.n - 1 - queen.column))) {
    return fmt::format("the queen at {} is on an excluded diagonal", describe(queen));
  }
  return std::nullopt;
}

// Two queens on one line, where `line` numbers the lines of one direction.
template <class Line>
std::optional<std::string> pair_along(std::vector<Square> queens, const char* direction,
                                      const Line& line) {
  std::ranges::stable_sort(queens, {}, line);
  const auto pair = std::ranges::adjacent_find(queens, {}, line);
  if (pair == queens.end()) return std::nullopt;
  return fmt::format("the placed queens at {} and {} attack each other along a {}",
                     describe(pair[0]), describe(pair[1]), direction);
}

}  // namespace

std::optional<std::string> breach_by(const Problem& problem, Square queen) {
  if (!problem.constraints) return std::nullopt;
  for (const Square& placed :
       std::ranges::equal_range(problem.constraints->queens, queen.row, {}, &Square::row)) {
    if (placed != queen) return fmt::format("the placed queen at {} is missing", describe(placed));
  }
  return forbidden(problem, queen);
}

bool is_forbidden(const Problem& problem, Square square) {
  return problem.constraints && forbidden(problem, square);
}

std::optional<std::string> why_impossible(const Problem& problem) {
  if (!problem.constraints) return std::nullopt;
  const std::vector<Square>& queens = problem.constraints->queens;
  std::optional<std::string> reason = pair_along(queens, "row", &Square::row);
  if (!reason) reason = pair_along(queens, "column", &Square::column);
  if (!reason)
    reason = pair_along(queens, "diagonal", [](Square each) { return each.row + each.column; });
  if (!reason)
    reason = pair_along(queens, "diagonal", [](Square each) { return each.row - each.column; });
  for (auto queen = queens.begin(); !reason && queen != queens.end(); ++queen)
    reason = forbidden(problem, *queen);
  return reason ? std::optional("there is no solution, since " + *reason) : std::nullopt;
}

}  // namespace qb

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/problem.hpp"
#include "verify/board_checker.hpp"

namespace qb {

struct PlacementReading {
  bool says_none = false;
  std::uint32_t rows = 0;  // one more than the board has, if the reading stopped there
  std::optional<Flaw> flaw;
  std::optional<std::string> breach = {};  // of a constraint
  std::uint32_t first_column = 0;
};

// Reads and checks a placement for a board of up to `board.n` rows, in bounded memory. Throws a
// UserError that starts with `name` and the line for text that is no placement.
PlacementReading check_placement(int descriptor, const std::string& name, const Problem& board);

}  // namespace qb

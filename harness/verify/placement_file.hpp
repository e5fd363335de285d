#pragma once

#include "verify/board_checker.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace qb {

struct PlacementReading {
  bool says_none = false;
  std::uint32_t rows = 0;  // one more than `most_rows` if the reading stopped there
  std::optional<Flaw> flaw;
};

// Reads and checks a placement of any size in bounded memory. Throws a UserError that starts with
// `name` and the line for text that is no placement.
PlacementReading check_placement(int descriptor, const std::string& name, std::uint32_t most_rows);

}  // namespace qb

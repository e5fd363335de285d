// What is left of the gap between two solvers without their start-ups, and how it changes with N.
#pragma once

#include "analysis/grid.hpp"

namespace qb {

struct Gap {
  const Case* board = nullptr;  // at which both times are mostly search
  TimeRatio ratio;              // of the two searches there
  // The mean factor on that ratio for each N, if boards with margins show it and do not disagree.
  std::optional<Estimate> change = {};
};

// None if the time of one of them is mostly start-up on every board that both finished.
std::optional<Gap> gap_between(const Grid& grid, std::size_t series, std::size_t leader);

}  // namespace qb

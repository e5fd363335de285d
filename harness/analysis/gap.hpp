// What is left of the gap between two solvers without their start-ups, and how it changes with N.
#pragma once

#include "analysis/grid.hpp"

namespace qb {

struct Gap {
  enum class Trend { kUnclear, kConstant, kChanging };

  const Case* board = nullptr;  // at which both times are mostly search
  TimeRatio ratio;              // of the two searches there
  Trend trend = Trend::kUnclear;
  double change = 1;  // the factor on the ratio for each N, if it is changing
};

// None if the time of one of them is mostly start-up on every board that both finished.
std::optional<Gap> gap_between(const Grid& grid, std::size_t series, std::size_t leader);

}  // namespace qb

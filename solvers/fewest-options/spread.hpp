#pragma once

#include <qbench/plugin.h>

#include <span>

namespace fewest_options {

// Whether the diagonals through the free squares rule out a queen on each of their rows and
// columns.
//
// A queen has (r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2, from any origin. So the lines fix how far from
// the origin the queens' diagonals lie in all, and distinct diagonals may be unable to lie so
// close. A search would take very long to find that out.
bool diagonals_lie_too_far_out(std::span<const qbench_square> free);

}  // namespace fewest_options

#pragma once

#include <span>

#include "counting/sums.hpp"

namespace qb {

// Of these units, which `sums` must have.
std::uint64_t sum_of(const Sums& sums, std::span<const std::uint64_t> units);

// The number of solutions. Throws BadResult if a unit is missing, or if the total is impossible or
// differs from the reference.
std::uint64_t checked_total(const Sums& sums);

}  // namespace qb

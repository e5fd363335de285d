// Counts stored units again.
#pragma once

#include "count/checkpoint.hpp"

namespace qb {

struct Recheck {
  std::uint64_t unit = 0;
  std::string first_by;  // the solver's note, such as its kernel
  std::string again_by;
};

// Counts a seeded choice of the stored units again, where possible with another value of the
// solver's `kernel` parameter than made them. Throws BadResult if a sum differs.
std::vector<Recheck> recheck(const Sums& sums, const Solver& solver, const Problem& problem,
                             std::uint64_t how_many);

}  // namespace qb

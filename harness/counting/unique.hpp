#pragma once

#include <cstdint>

namespace qb {

// The number of solutions up to rotation and reflection, given the number of all of them.
// Throws BadResult if that is impossible or differs from the reference.
std::uint64_t unique_solutions(std::uint32_t n, std::uint64_t total, std::uint32_t threads);

}  // namespace qb

// Right answers, for test solvers to spoil.
#pragma once

#include <qbench/solver.hpp>

#include <bit>
#include <cstdint>

namespace honest {

inline std::uint64_t completions(std::uint32_t columns, std::uint32_t left, std::uint32_t right) {
  std::uint64_t total = columns == 0 ? 1 : 0;
  for (std::uint32_t free = columns & ~(left | right); free != 0; free &= free - 1) {
    const std::uint32_t queen = free & -free;
    total += completions(columns ^ queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return total;
}

inline std::uint64_t count(std::uint32_t n) { return completions((1U << n) - 1, 0, 0); }

inline bool find(qbench::Columns rows, std::uint32_t columns, std::uint32_t left,
                 std::uint32_t right) {
  if (rows.empty()) return true;
  for (std::uint32_t free = columns & ~(left | right); free != 0; free &= free - 1) {
    const std::uint32_t queen = free & -free;
    rows[0] = static_cast<std::uint32_t>(std::countr_zero(queen));
    if (find(rows.subspan(1), columns ^ queen, (left | queen) << 1, (right | queen) >> 1))
      return true;
  }
  return false;
}

inline bool find(qbench::Columns rows) { return find(rows, (1U << rows.size()) - 1, 0, 0); }

}  // namespace honest

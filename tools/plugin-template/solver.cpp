// qbench calls count() many times in one process, so it must not keep state between calls. A judge
// solution usually counts in a global variable: make that local, or reset it in count().
#include <qbench/solver.hpp>

#include <cstdint>

namespace {

using Mask = std::uint32_t;

// The ways to fill the remaining rows, given the free columns and this row's attacked squares.
std::uint64_t completions(Mask columns, Mask left, Mask right) {
  if (columns == 0) return 1;
  std::uint64_t total = 0;
  for (Mask free = columns & ~(left | right); free != 0; free &= free - 1) {
    const Mask queen = free & -free;
    total += completions(columns ^ queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return total;
}

// A first idea to try: the mirror image of a solution is one too, so half of the first row is
// enough.
std::uint64_t count(const qbench::Problem& problem) {
  return completions((Mask{1} << problem.n()) - 1, 0, 0);
}

}  // namespace

QBENCH_PLUGIN({
    .name = "@NAME@",
    .description = "Backtracking with bit masks",  // the reports quote this, so keep it true
    .count = count,
})

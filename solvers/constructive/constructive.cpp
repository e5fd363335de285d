// One solution in linear time, with no search: the queens walk down in knight's moves, through the
// even columns and then the odd ones. That fails only when N mod 6 is 2 or 3, where moving a few
// columns repairs it. Columns count from 1 in this file, as they do in the formula.
#include <qbench/solver.hpp>

#include <cstdint>
#include <initializer_list>

namespace {

bool find(const qbench::Problem& problem, qbench::Columns columns) {
  const std::uint32_t n = problem.n();
  if (n == 2 || n == 3) return false;

  std::uint32_t* row = columns.data();
  const auto every_other_from = [&](std::uint32_t first) {
    for (std::uint32_t column = first; column <= n; column += 2) *row++ = column - 1;
  };
  const auto just = [&](std::initializer_list<std::uint32_t> listed) {
    for (const std::uint32_t column : listed) *row++ = column - 1;
  };

  if (n % 6 == 2) {
    every_other_from(2);
    just({3, 1});
    every_other_from(7);
    just({5});
  } else if (n % 6 == 3) {
    every_other_from(4);
    just({2});
    every_other_from(5);
    just({1, 3});
  } else {
    every_other_from(2);
    every_other_from(1);
  }
  return true;
}

}  // namespace

QBENCH_PLUGIN({
    .name = "constructive",
    .description = "A closed form by cases of N mod 6, in linear time",
    .find = find,
})

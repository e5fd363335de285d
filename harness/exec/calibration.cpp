#include "exec/calibration.hpp"

#include <cstdint>

#include "util/stopwatch.hpp"

namespace qb {
namespace {

// A search like the solvers' own, so that what slows them slows it.
std::uint32_t search(std::uint32_t columns, std::uint32_t left, std::uint32_t right) {
  std::uint32_t nodes = 1;
  for (std::uint32_t free = columns & ~(left | right); free != 0; free &= free - 1) {
    const std::uint32_t queen = free & -free;
    nodes += search(columns ^ queen, (left | queen) << 1, (right | queen) >> 1);
  }
  return nodes;
}

}  // namespace

double time_calibration_load_ns() {
  const volatile std::uint32_t ten_columns = 0x3FF;
  const Stopwatch clock;
  [[maybe_unused]] const volatile std::uint32_t nodes = search(ten_columns, 0, 0);
  return clock.seconds() * 1e9;
}

}  // namespace qb

// Cuts a count into numbered units, which depend on N alone.
#pragma once

#include <cstdint>
#include <vector>

#include "symmetry.hpp"

namespace color_join {

// Checkpoints name this, and must stay usable. If the units, their order or their weights ever
// change, the new ones need another name and these must still be offered.
constexpr const char* kScheme = "color-join-1";

struct Range {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
};

// The kept terms of one layer whose row sets are at these positions.
struct Unit {
  int k = 0;
  Range odd_rows;  // a tile, sliced once for all the even rows
  Range even_rows;
  std::uint64_t cost = 0;  // a guess at its time; a new guess would reshuffle parts in flight
};

std::vector<Unit> units_of(int n);

}  // namespace color_join

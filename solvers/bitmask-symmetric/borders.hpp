// The queens on the four edges of the board, one arrangement for each class of symmetric ones.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace bitmask_symmetric {

struct Square {
  int row;
  int column;
  bool operator==(const Square&) const = default;
};

struct Border {
  std::array<Square, 4> queens;  // a corner queen serves two edges, and is listed twice
  std::uint32_t images;          // how many different borders the eight symmetries make of it
};

std::vector<Border> distinct_borders(int n);

}  // namespace bitmask_symmetric

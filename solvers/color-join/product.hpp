// Multiplies the two colours' tables for one choice of rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "join.hpp"
#include "unit_sum.hpp"

namespace color_join {

// White has its odd columns sliced, and black its even ones.
class Product {
 public:
  // `position` is that of the odd rows in the tile.
  Product(Join& white, Join& black, std::size_t position)
      : white_(white),
        black_(black),
        whites_(white.table(position, 0)),
        blacks_(black.table(position, 0)),
        position_(position) {}

  // One term, which is zero afterwards.
  Wide take(std::size_t odd, std::size_t even) {
    const Cell white = std::exchange(whites_.at(odd, even), 0);
    const Cell black = std::exchange(blacks_.at(even, odd), 0);
    if (white != kFullCell && black != kFullCell) return std::uint64_t{white} * black;
    if (white == 0 || black == 0) return 0;
    return Wide{white_.pairs(white, position_, 0, odd, even)} *
           black_.pairs(black, position_, 0, even, odd);
  }

  // The sum of the terms that have not been taken.
  Wide take_the_rest(const Kernel& kernel) {
    std::vector<Patch> patches;
    Wide sum = kernel.multiply(whites_, blacks_, patches);
    for (const Patch& patch : patches) {
      for (std::size_t odd = patch.row; odd < patch.row + Patch::kSide; ++odd) {
        for (std::size_t even = patch.column; even < patch.column + Patch::kSide; ++even)
          sum += take(odd, even);
      }
    }
    return sum;
  }

 private:
  const Join& white_;
  const Join& black_;
  Table whites_, blacks_;
  std::size_t position_;
};

}  // namespace color_join

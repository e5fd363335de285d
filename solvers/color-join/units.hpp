// Cuts a count into numbered units, which depend on N and the scheme alone.
#pragma once

#include <cstdint>
#include <vector>

#include "symmetry.hpp"

namespace color_join {

// Checkpoints name their scheme, and must stay usable. If the units, their order or their weights
// ever change, the new ones need another name and these must still be offered.
enum class Scheme { kTiles, kRings };

constexpr const char* name_of(Scheme scheme) {
  return scheme == Scheme::kTiles ? "color-join-1" : "color-join-2";
}
// The sums of all units add up to the count times this.
constexpr std::uint32_t divisor_of(Scheme scheme) {
  return scheme == Scheme::kTiles ? kScale : 4 * kScale;
}
Scheme fastest_scheme(int n);

struct Range {
  std::size_t first = 0;
  std::size_t end = 0;
  std::size_t size() const { return end - first; }
};

// Of nearly equal sizes.
std::vector<Range> pieces_of(std::size_t count, std::size_t most);

// A large tile gives the slicing more lanes to choose from, but its tables grow with it.
std::size_t largest_tile(int n);

// Positions in the lists of a Layer, or with `column_classes` in those of a RingLayer.
struct Unit {
  int k = 0;
  Range odd_rows;          // a tile, sliced once for all the even rows; or one row class
  Range even_rows;         // or that class's partners
  std::uint64_t cost = 0;  // a guess at its time; a new guess would reshuffle parts in flight
  Range column_classes = {};

  bool is_on_rings() const { return column_classes.size() > 0; }
};

std::vector<Unit> units_of(int n, Scheme scheme);

}  // namespace color_join

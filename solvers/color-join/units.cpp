#include "units.hpp"

#include <algorithm>
#include <cmath>

#include "rings.hpp"

namespace color_join {
namespace {

// Many even rows repay the slicing. Few make a unit short, so that an interruption loses little.
std::size_t most_even_rows(int n) { return n <= 24 ? 256 : 64; }

// From here on the first units are kept small, so that they can be checked by plain enumeration.
constexpr int kLeastNWithSmallUnits = 23;

// About how many placements use given rows and columns: two squares share a diagonal with a
// chance of 4 / (3 lines).
double placements_of(int queens, int lines) {
  double placements = 1;
  for (int queen = 1; queen <= queens; ++queen) {
    placements *= queen;
    for (int other = 1; other < queen; ++other) placements *= 1 - 4 / (3.0 * (lines + 1));
  }
  return placements;
}

// Fitted to measurements: longer lists are skipped better, and so are those of a crowded colour.
std::uint64_t cost_of_term(int n, int k) {
  const int black = lines_of(n, kOdd) - k;
  const auto join = [n](int queens, int other_queens) {
    const double pairs = placements_of(queens, n / 2) * placements_of(other_queens, n / 2);
    double cost = std::sqrt(pairs) * std::sqrt(std::sqrt(pairs));
    for (int excess = 2 * (queens + other_queens) - n; excess > 3; --excess) cost *= 0.7;
    return cost;
  };
  return static_cast<std::uint64_t>(100 + join(k, k - n % 2) + join(black, black));
}

void add_tile(const Layer& layer, Range tile, std::vector<Unit>& units) {
  const Term ends = layer.ends(tile.end - 1);
  const std::size_t pieces = (ends.even_rows - 1) / most_even_rows(layer.n) + 1;
  const std::size_t length = (ends.even_rows - 1) / pieces + 1;
  const bool starts_small = layer.n >= kLeastNWithSmallUnits && tile.first == 0;
  const Term middle = layer.ends((tile.first + tile.end - 1) / 2);
  const std::uint64_t cost =
      tile.size() * middle.odd_columns * middle.even_columns * cost_of_term(layer.n, layer.k);
  for (Range rows; rows.end < ends.even_rows;) {
    const std::size_t size = starts_small ? std::clamp<std::size_t>(rows.end, 1, length) : length;
    rows = {rows.end, std::min(rows.end + size, ends.even_rows)};
    units.push_back({layer.k, tile, rows, cost * rows.size()});
  }
}

// Rings lose more to ties in rank than they gain on a small board, and in a layer with few classes.
// A crowded colour has such long lists that all rotations of its rows would take gigabytes.
// These limits are part of the scheme.
bool gains_from_rings(int n, int k) {
  return n % 2 == 0 && n >= 20 && n / 2 - k >= 4 && 4 * k - n < 12;
}

// The tables grow with the column classes of a unit, and its slicing is repaid by its partners.
void add_ring_units(const RingLayer& layer, std::vector<Unit>& units) {
  const std::size_t most_classes = layer.n <= 22 ? 26 : layer.n <= 26 ? 20 : 10;
  const std::size_t most_partners = layer.n <= 22 ? 64 : 1;
  const std::uint64_t term_cost = cost_of_term(layer.n, layer.k) / 2;
  for (std::size_t rows = 0; rows < layer.classes.size(); ++rows) {
    const std::size_t partners = layer.partners(rows).size();
    const std::size_t classes = layer.classes_up_to(rows);
    const std::uint64_t terms =
        layer.sets_up_to(rows).size() * static_cast<std::size_t>(layer.n * layer.n * layer.lines);
    for (const Range& piece : pieces_of(classes, most_classes)) {
      for (const Range& some : pieces_of(partners, most_partners))
        units.push_back({layer.k,
                         {rows, rows + 1},
                         some,
                         terms * piece.size() * some.size() * term_cost,
                         piece});
    }
  }
}

}  // namespace

std::size_t largest_tile(int n) {
  if (n <= 20) return 16;
  if (n <= 24) return 8;
  return n <= 26 ? 4 : 1;
}

std::vector<Range> pieces_of(std::size_t count, std::size_t most) {
  const std::size_t pieces = (count + most - 1) / most;
  std::vector<Range> ranges(pieces);
  for (std::size_t piece = 0; piece < pieces; ++piece)
    ranges[piece] = {piece * count / pieces, (piece + 1) * count / pieces};
  return ranges;
}

Scheme fastest_scheme(int n) {
  return gains_from_rings(n, (n + 3) / 4) ? Scheme::kRings : Scheme::kTiles;
}

std::vector<Unit> units_of(int n, Scheme scheme) {
  std::vector<Unit> units;
  const std::size_t largest = largest_tile(n);
  for (const int k : layers_of(n)) {
    if (scheme == Scheme::kRings && gains_from_rings(n, k)) {
      add_ring_units(RingLayer(n, k), units);
      continue;
    }
    const Layer layer(n, k);
    for (Range tile; tile.end < layer.odd_rows.size();) {
      const std::size_t size =
          n >= kLeastNWithSmallUnits ? std::clamp<std::size_t>(tile.end, 1, largest) : largest;
      tile = {tile.end, std::min(tile.end + size, layer.odd_rows.size())};
      add_tile(layer, tile, units);
    }
  }
  return units;
}

}  // namespace color_join

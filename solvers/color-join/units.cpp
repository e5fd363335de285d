#include "units.hpp"

#include <algorithm>
#include <cmath>

namespace color_join {
namespace {

// A large tile gives the slicing more lanes to choose from, but its tables grow with it.
std::size_t largest_tile(int n) {
  if (n <= 20) return 16;
  if (n <= 24) return 8;
  return n <= 26 ? 4 : 1;
}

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

}  // namespace

std::vector<Unit> units_of(int n) {
  std::vector<Unit> units;
  const std::size_t largest = largest_tile(n);
  for (const int k : layers_of(n)) {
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

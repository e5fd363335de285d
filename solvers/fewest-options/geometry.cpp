#include "geometry.hpp"

namespace fewest_options {
namespace {

// The least sum of squared distances from `centre` that `count` of these diagonals have.
int least_spread(Mask diagonals, int centre, int count) {
  Mask above = diagonals >> centre;
  Mask below = diagonals << (63 - centre);
  int spread = 0;
  count -= static_cast<int>(above & 1);
  for (int distance = 1; count > 0; ++distance) {
    above >>= 1;
    below <<= 1;
    if ((above | below) == 0) return 1 << 24;
    const int found = std::min(count, static_cast<int>((above & 1) + (below >> 63)));
    spread += found * distance * distance;
    count -= found;
  }
  return spread;
}

}  // namespace

// A queen has (r + c)^2 + (r - c)^2 = 2 r^2 + 2 c^2, from any origin. So the open rows and columns
// fix how far from the origin the remaining queens' diagonals lie in all, and the diagonals that
// still have a free square may be unable to lie that close.
bool WholeBoard::is_hopeless(std::span<const Row> rows, Mask columns) {
  constexpr int kLast = kLargestN - 1;
  Mask sums = 0;
  Mask differences = 0;
  int row_total = 0;
  int column_total = 0;
  int squares = 0;
  for (const Row& row : rows) {
    sums |= row.free << row.line;
    differences |= row.free << (kLast - row.line);
    const int column = std::countr_zero(columns);
    columns &= columns - 1;
    row_total += row.line;
    column_total += column;
    squares += row.line * row.line + column * column;
  }
  // The bound is sharpest around the mean diagonal of each kind.
  const auto queens = static_cast<int>(rows.size());
  const int sum = (row_total + column_total + queens / 2) / queens;
  const int difference = (column_total - row_total + kLast * queens + queens / 2) / queens - kLast;
  const int spread = 2 * squares - 2 * sum * (row_total + column_total) -
                     2 * difference * (column_total - row_total) +
                     queens * (sum * sum + difference * difference);
  return least_spread(sums, sum, queens) + least_spread(differences, difference + kLast, queens) >
         spread;
}

SqueezedBoard::SqueezedBoard(const qbench::OpenBoard& board)
    : board_(board), size_(static_cast<int>(board.rows().size())) {
  std::vector<Mask> bit_of(board.n());
  for (std::size_t open = 0; open < board.columns().size(); ++open)
    bit_of[board.columns()[open]] = Mask{1} << open;
  const auto bit_at = [&](std::uint32_t column) { return column < board.n() ? bit_of[column] : 0; };
  for (const std::uint32_t row : board.rows()) {
    for (const std::uint32_t column : board.columns()) {
      for (const std::uint32_t other : board.rows())
        attacked_.push_back(bit_at(column) | bit_at(column + row - other) |
                            bit_at(column + other - row));
    }
  }
}

}  // namespace fewest_options

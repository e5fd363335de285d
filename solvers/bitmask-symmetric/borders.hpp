// The queens on the four edges of the board, one arrangement for each class of symmetric ones.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace bitmask_symmetric {

struct Square {
  int row;
  int column;
  auto operator<=>(const Square&) const = default;
};

struct Border {
  std::array<Square, 4> queens;  // a corner queen serves two edges, and is listed twice
  std::uint32_t images;          // how many different borders the eight symmetries make of it
};

std::vector<Border> distinct_borders(int n);

struct Symmetry {
  bool reverses_rows, reverses_columns, transposes;

  Square of(Square square, int last) const {
    if (reverses_rows) square.row = last - square.row;
    if (reverses_columns) square.column = last - square.column;
    return transposes ? Square{square.column, square.row} : square;
  }

  // `rows` has the row of each column's queen.
  void apply(std::span<const std::uint32_t> columns, std::span<const std::uint32_t> rows,
             std::span<std::uint32_t> image) const {
    const std::span source = transposes ? rows : columns;
    const std::size_t last = source.size() - 1;
    const bool reads_backwards = transposes ? reverses_columns : reverses_rows;
    const bool complements = transposes ? reverses_rows : reverses_columns;
    // last - x is ~x + last + 1, so the loop needs no branch.
    const std::uint32_t flip = complements ? ~0U : 0;
    const std::uint32_t offset = complements ? static_cast<std::uint32_t>(last) + 1 : 0;
    const std::uint32_t* next = &source[reads_backwards ? last : 0];
    for (std::ptrdiff_t index = 0, step = reads_backwards ? -1 : 1; std::uint32_t& column : image)
      column = (next[step * index++] ^ flip) + offset;
  }
};

// One for each of the border's different images.
std::vector<Symmetry> symmetries_for(const Border& border, int n);

}  // namespace bitmask_symmetric

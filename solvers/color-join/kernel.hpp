// The inner loops, once for each instruction set. All take the same data and give the same results.
//
// No counter wraps. A lane's tally stops at 255 and a table's cell at 65,535, a full tally fills
// its cell, and a full cell is counted again in 64 bits before it is used.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "slices.hpp"
#include "stream.hpp"

namespace color_join {

using Cell = std::uint16_t;
constexpr Cell kFullCell = 0xFFFF;
constexpr std::uint8_t kFullTally = 0xFF;

// Both sides of a table are padded to a multiple of this.
constexpr std::size_t kTableStep = 16;

inline void add_pair(Cell& cell) {
  if (++cell == 0) cell = kFullCell;
}

// The pairs of one colour: a row for each label of the sliced class, and a column for each label of
// the streamed one.
struct Table {
  Cell* cells;
  std::size_t rows;
  std::size_t columns;
  std::size_t stride;

  Cell& at(std::size_t row, std::size_t column) const { return cells[row * stride + column]; }
};

struct BlockJoin {
  Block block;
  Block next;        // to be fetched early
  Signature shared;  // diagonals that all members use, and none of the selection
  std::span<const RowPair> pairs;
  const Selection& selection;
  Table table;      // only the columns of the selection's band
  Slice* look_ups;  // kLookUpSlices for each pair of rows
  Slice* tallies;   // one for each column of the table; zero before and after
  Slice* scratch;   // as many again
};

// The corner of a square of cells that a kernel left for exact arithmetic.
struct Patch {
  static constexpr std::size_t kSide = 8;
  // Below this, the 16 products that a 32-bit lane adds up stay below 2^30.
  static constexpr Cell kLargeCell = 1 << 13;

  std::size_t row;
  std::size_t column;
};

// Where the cells of one cut of the column ring start, for each colour.
struct Cut {
  std::uint32_t white;
  std::uint32_t black;
};

struct Kernel {
  const char* name;
  // Keeps the placements that use none of the `banned` diagonals.
  void (*filter)(const Selection& from, Signature banned, Selection& to);
  // Add to the table the pairs that share no diagonal, for lanes of eight and of one.
  void (*join_lanes)(const BlockJoin& join);
  void (*join_bits)(const BlockJoin& join);
  // The sum of white(i, j) * black(j, i), but for the patches with a large cell, which it lists.
  std::uint64_t (*multiply)(const Table& white, const Table& black, std::vector<Patch>& left);

  // Sets out[column * rows.size() + row] to rows[row][column], and returns the OR of those cells.
  // Both counts are multiples of Patch::kSide.
  Cell (*interleave)(std::span<const Cell* const> rows, std::size_t columns, Cell* out);
  // The sum over the cuts of the products of `width` cells, up to 32, none of which is large.
  std::uint64_t (*dot)(const Cell* white, const Cell* black, std::span<const Cut> cuts,
                       std::size_t width);
};

// Those that this processor can run, fastest first.
std::vector<Kernel> vector_kernels();
Kernel portable_kernel();

}  // namespace color_join

// The join of the two classes of one colour: a tile of sliced row sets against one streamed row set
// at a time.
#pragma once

#include <vector>

#include "kernel.hpp"
#include "labels.hpp"
#include "large_vector.hpp"
#include "slices.hpp"
#include "stream.hpp"

namespace color_join {

// One class of a join, with the column sets that it may use.
struct Side {
  SquareClass squares;
  int queens;
  Labels labels;
  int placed_queens = 0;  // that the class has beside those, and that crowd its colour too
};

// A row set of the sliced class, which uses only the first so many labels.
struct TileRows {
  Lines rows;
  std::size_t labels;
};

// The memory that a join needs only while it runs, and that several can share.
struct JoinRoom {
  Stream stream;
  std::vector<Selection> selections;  // for each depth of the tree below the root
  std::vector<Slice> look_ups, tallies, scratch;
};

class Join {
 public:
  // Each slot has a table for each row set of the tile.
  Join(Side sliced, Side streamed, std::vector<TileRows> tile, std::size_t slots,
       const Kernel& kernel);

  // Fills the tables of a slot.
  void run(Lines streamed_rows, std::size_t slot, JoinRoom& room);

  Table table(std::size_t position, std::size_t slot);
  // The pairs of a cell, exact even where it is full.
  std::uint64_t pairs(Cell cell, std::size_t position, std::size_t slot, std::size_t row,
                      std::size_t column) const {
    return cell == kFullCell ? count_plainly(position, slot, row, column) : cell;
  }

  const Labels& sliced_labels() const { return sliced_.labels; }
  const Labels& streamed_labels() const { return streamed_.labels; }

 private:
  Slices slice() const;
  void run_band(const Selection& band, const Table& table, JoinRoom& room) const;
  std::uint64_t count_plainly(std::size_t position, std::size_t slot, std::size_t row,
                              std::size_t column) const;

  Side sliced_, streamed_;
  std::vector<TileRows> tile_;
  const Kernel& kernel_;
  Table shape_;
  bool sparse_;
  std::size_t band_width_;
  Streamer streamer_;
  Slices slices_;
  std::size_t depth_;
  std::vector<Lines> streamed_rows_;  // of each slot
  LargeVector<Cell> cells_;
};

}  // namespace color_join

// The join of the two classes of one colour, for a tile of odd rows and one set of even rows at a
// time.
#pragma once

#include <cstdint>
#include <vector>

#include "kernel.hpp"
#include "units.hpp"

namespace color_join {

class Colour {
 public:
  // White has the sets of a term, with the odd columns sliced. Black has the lines that they leave
  // over, with the even columns sliced.
  enum Shade { kWhite, kBlack };

  Colour(Shade shade, const Layer& layer, Range tile, const Kernel& kernel);

  // Fills the tables, which must be clear.
  void join(std::size_t even_rows);

  Table table(std::size_t odd_rows);

  // The pairs of a term of the latest join, exact even where its cell is full.
  std::uint64_t pairs(const Term& term, Cell cell) const {
    return cell == kFullCell ? count_plainly(term) : cell;
  }

 private:
  Lines rows_of(Parity parity, std::size_t position) const;
  Slices slice() const;
  std::uint64_t count_plainly(const Term& term) const;

  Shade shade_;
  const Layer& layer_;
  Range tile_;
  const Kernel& kernel_;
  SquareClass sliced_, streamed_;
  Labels sliced_labels_, streamed_labels_;
  Table shape_;
  bool sparse_;
  Slices slices_;
  std::vector<Cell> cells_;
  Stream stream_;
  std::vector<Selection> selections_;  // for each depth of the tree
  std::vector<Slice> look_ups_, tallies_, scratch_;
};

}  // namespace color_join

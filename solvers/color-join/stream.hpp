// The placements of the class on even rows, in the form in which they are run past each block.
//
// For every two rows and each choice of their two squares, a kernel first tabulates the members of
// the block that avoid both. A placement is then one look-up for each pair of its rows.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "labels.hpp"

namespace color_join {

// A choice of two squares is a byte: the upper column times the number of columns, plus the lower.
constexpr std::size_t kLookUpSlices = std::size_t{kMostLines} * kMostLines;

// The labels are joined in bands of up to this many. A label within its band is then a byte, and
// the band's part of a table stays in the cache.
constexpr std::size_t kWidestBand = 256;

constexpr std::uint32_t label_in(std::uint32_t key) { return key & ~kSignatureBits; }

// Some placements of one band. Their labels are not in order, so that a step seldom waits for the
// one before to store the same tally.
struct Selection {
  // Vector code may read and write this many elements past the end.
  static constexpr std::size_t kSlack = 16;

  std::vector<std::uint32_t> keys;  // a signature, with the label in its spare byte
  // A byte for each pair of rows. Only a wide selection, of over eight rows, uses the second list.
  std::array<std::vector<std::uint32_t>, 2> choices;
  std::size_t size = 0;
  bool is_wide = false;

  void make_room(std::size_t placements) {
    const auto grow = [placements](std::vector<std::uint32_t>& list) {
      if (list.size() < placements + kSlack) list.resize(placements + placements / 8 + kSlack);
    };
    grow(keys);
    grow(choices[0]);
    if (is_wide) grow(choices[1]);
  }
};

struct RowPair {
  std::vector<Square> upper;  // a row that is missing has one blank square
  std::vector<Square> lower;
};

// The placements on some rows.
struct Stream {
  std::vector<RowPair> pairs;  // from the last two rows up
  std::vector<Selection> bands;
};

// Lists the streams of one class.
class Streamer {
 public:
  // A bit for each choice on the last two rows.
  using ChoiceSet = std::array<std::uint64_t, (kLookUpSlices + 63) / 64>;

  Streamer(const SquareClass& squares, int queens, const Labels& labels, std::size_t band_width);

  // Reuses the stream's memory.
  void load(Lines rows, Stream& stream) const;

 private:
  SquareClass squares_;
  std::size_t bands_;
  // Both are indexed by a set of columns.
  std::vector<std::uint16_t> banded_labels_;  // its band in the upper byte, and its label there
  std::vector<ChoiceSet> completions_;        // those that make of it a set with a label
};

}  // namespace color_join

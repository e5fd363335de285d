#include "colour.hpp"

#include <algorithm>

namespace color_join {
namespace {

// Each queen that a colour has over the other makes its pairs several times rarer. Once they are
// rare enough to note one by one, placements need no common label to share a block, and can share
// many more diagonals. The thresholds are measured.
bool has_few_pairs(int n, int queens) { return 2 * queens - n >= (n <= 20 ? 5 : 4); }

std::size_t kept_columns(const Layer& layer, Parity parity, std::size_t odd_rows) {
  return parity == kOdd ? layer.ends(odd_rows).odd_columns : layer.ends(odd_rows).even_columns;
}

Labels labels_of(Colour::Shade shade, const SquareClass& squares, const Layer& layer, Range tile) {
  const Parity parity = squares.column_parity;
  return {squares,
          std::span(parity == kOdd ? layer.odd_columns : layer.even_columns)
              .first(kept_columns(layer, parity, tile.end - 1)),
          shade == Colour::kWhite ? 0 : every_line(squares.columns())};
}

Table shape_of(std::size_t rows, std::size_t columns) {
  const auto steps = [](std::size_t labels) { return (labels + kTableStep - 1) / kTableStep; };
  // An odd stride spreads the cells of a column over the cache.
  return {nullptr, steps(rows) * kTableStep, steps(columns) * kTableStep,
          (steps(columns) | 1) * kTableStep};
}

}  // namespace

Colour::Colour(Shade shade, const Layer& layer, Range tile, const Kernel& kernel)
    : shade_(shade),
      layer_(layer),
      tile_(tile),
      kernel_(kernel),
      sliced_{layer.n, kOdd, shade == kWhite ? kOdd : kEven},
      streamed_{layer.n, kEven, shade == kWhite ? kEven : kOdd},
      sliced_labels_(labels_of(shade, sliced_, layer, tile)),
      streamed_labels_(labels_of(shade, streamed_, layer, tile)),
      shape_(shape_of(sliced_labels_.size(), streamed_labels_.size())),
      sparse_(has_few_pairs(layer.n,
                            std::popcount(rows_of(kOdd, 0)) + std::popcount(rows_of(kEven, 0)))),
      slices_(slice()),
      cells_(tile.size() * shape_.rows * shape_.stride),
      selections_(std::ranges::max(slices_.branches(), {}, &Branch::depth).depth + 1),
      tallies_(shape_.columns),
      scratch_(shape_.columns) {}

Lines Colour::rows_of(Parity parity, std::size_t position) const {
  const Lines rows = (parity == kOdd ? layer_.odd_rows : layer_.even_rows)[position];
  return shade_ == kWhite ? rows : rows ^ every_line(lines_of(layer_.n, parity));
}

Slices Colour::slice() const {
  Lanes lanes{sparse_ ? 1 : kLaneBits, shape_.stride,
              usage_in(streamed_, std::popcount(rows_of(kEven, 0)))};
  for (std::size_t odd_rows = tile_.first; odd_rows < tile_.end; ++odd_rows) {
    lanes.add(Placements(sliced_, rows_of(kOdd, odd_rows)), sliced_labels_,
              kept_columns(layer_, sliced_.column_parity, odd_rows),
              (odd_rows - tile_.first) * shape_.rows);
  }
  return {layer_.n, lanes};
}

Table Colour::table(std::size_t odd_rows) {
  Table table = shape_;
  table.cells = &cells_[(odd_rows - tile_.first) * shape_.rows * shape_.stride];
  return table;
}

void Colour::join(std::size_t even_rows) {
  stream_.load(streamed_, rows_of(kEven, even_rows), streamed_labels_, selections_[0]);
  look_ups_.resize(stream_.table_slices);
  for (const Branch& branch : slices_.branches()) {
    Selection& selection = selections_[branch.depth];
    if (branch.depth > 0) {
      const Selection& parent = selections_[branch.depth - 1];
      selection.make_room(parent.size);
      kernel_.filter(parent, branch.shared, selection);
    }
    for (std::size_t block = 0; block < branch.blocks && selection.size > 0; ++block) {
      (sparse_ ? kernel_.join_bits : kernel_.join_lanes)(
          {slices_.block(branch.first_block + block), stream_, selection, table(tile_.first),
           look_ups_.data(), tallies_.data(), scratch_.data()});
    }
  }
}

std::uint64_t Colour::count_plainly(const Term& term) const {
  const auto [sliced_label, streamed_label] = shade_ == kWhite
                                                  ? std::pair(term.odd_columns, term.even_columns)
                                                  : std::pair(term.even_columns, term.odd_columns);
  std::vector<Diagonals> sliced;
  Placements(sliced_, rows_of(kOdd, term.odd_rows))
      .for_each([&](const Placement& each) { sliced.push_back(each.diagonals); },
                sliced_labels_.columns(sliced_label));
  std::uint64_t pairs = 0;
  Placements(streamed_, rows_of(kEven, term.even_rows))
      .for_each(
          [&](const Placement& each) {
            for (const Diagonals other : sliced) pairs += (each.diagonals & other) == 0 ? 1U : 0U;
          },
          streamed_labels_.columns(streamed_label));
  return pairs;
}

}  // namespace color_join

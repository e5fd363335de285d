// Sums a unit in which each term has a cell of its own in the tables of both colours.
#include <utility>

#include "join.hpp"
#include "unit_sum.hpp"

namespace color_join {
namespace {

enum Shade { kWhite, kBlack };

// White has the sets of a term, with the odd columns sliced. Black has the lines that they leave
// over, with the even columns sliced.
Join join_of(Shade shade, const Layer& layer, Range tile, const Kernel& kernel) {
  const auto flip = [&](Parity parity) {
    return shade == kWhite ? 0 : every_line(lines_of(layer.n, parity));
  };
  const auto kept = [&](Parity parity, std::size_t rows) {
    return parity == kOdd ? layer.ends(rows).odd_columns : layer.ends(rows).even_columns;
  };
  const auto side = [&](Parity rows, Parity columns) {
    const SquareClass squares{layer.n, rows, columns};
    const std::span sets(columns == kOdd ? layer.odd_columns : layer.even_columns);
    return Side{squares,
                std::popcount(sets.front() ^ flip(columns)),
                {squares, sets.first(kept(columns, tile.end - 1)), flip(columns)}};
  };
  const Parity sliced = shade == kWhite ? kOdd : kEven;
  std::vector<TileRows> rows;
  for (std::size_t position = tile.first; position < tile.end; ++position)
    rows.push_back({layer.odd_rows[position] ^ flip(kOdd), kept(sliced, position)});
  return {side(kOdd, sliced), side(kEven, shade == kWhite ? kEven : kOdd), rows, 1, kernel};
}

using UnusualColumns = std::array<std::vector<std::size_t>, 2>;  // by parity

// Multiplies the two colours' tables for one choice of rows.
class Product {
 public:
  Product(const Layer& layer, Join& white, Join& black, const Term& rows, std::size_t position)
      : layer_(layer),
        white_(white),
        black_(black),
        whites_(white.table(position, 0)),
        blacks_(black.table(position, 0)),
        rows_(rows),
        position_(position) {}

  Wide weighted_sum(const UnusualColumns& columns, const Kernel& kernel) {
    const Wide unusual = take_unusual_terms(columns);
    std::vector<Patch> patches;
    Wide usual = kernel.multiply(whites_, blacks_, patches);
    for (const Patch& patch : patches) {
      for (std::size_t odd = patch.row; odd < patch.row + Patch::kSide; ++odd) {
        for (std::size_t even = patch.column; even < patch.column + Patch::kSide; ++even)
          usual += take(odd, even);
      }
    }
    const bool kept = rows_.even_rows < layer_.ends(rows_.odd_rows).even_rows;
    return kept ? unusual + usual * layer_.usual_weight(rows_) : 0;
  }

 private:
  Wide take(std::size_t odd, std::size_t even) {
    const Cell white = std::exchange(whites_.at(odd, even), 0);
    const Cell black = std::exchange(blacks_.at(even, odd), 0);
    if (white != kFullCell && black != kFullCell) return std::uint64_t{white} * black;
    if (white == 0 || black == 0) return 0;
    return Wide{white_.pairs(white, position_, 0, odd, even)} *
           black_.pairs(black, position_, 0, even, odd);
  }

  // Once the crossings are taken, the rest of an unusual row or column has one weight.
  Wide take_unusual_terms(const UnusualColumns& unusual) {
    const auto weight = [&](std::size_t odd, std::size_t even) {
      return layer_.weight({rows_.odd_rows, rows_.even_rows, odd, even});
    };
    const Term ends = layer_.ends(rows_.odd_rows);
    const std::size_t any_usual = std::max(ends.odd_columns, ends.even_columns);
    Wide sum = 0;
    for (const std::size_t odd : unusual[kOdd]) {
      for (const std::size_t even : unusual[kEven]) sum += take(odd, even) * weight(odd, even);
      Wide rest = 0;
      for (std::size_t even = 0; even < ends.even_columns; ++even) rest += take(odd, even);
      sum += rest * weight(odd, any_usual);
    }
    for (const std::size_t even : unusual[kEven]) {  // only even N has any
      Wide rest = 0;
      for (std::size_t odd = 0; odd < ends.odd_columns; ++odd) rest += take(odd, even);
      sum += rest * weight(any_usual, even);
    }
    return sum;
  }

  const Layer& layer_;
  const Join& white_;
  const Join& black_;
  Table whites_, blacks_;
  Term rows_;
  std::size_t position_;  // in the tile
};

}  // namespace

Wide tile_sum(int n, const Unit& unit, const Kernel& kernel, const Progress& progress) {
  const Layer layer(n, unit.k);
  Join white = join_of(kWhite, layer, unit.odd_rows, kernel);
  Join black = join_of(kBlack, layer, unit.odd_rows, kernel);
  std::vector<UnusualColumns> unusual;
  for (std::size_t rows = unit.odd_rows.first; rows < unit.odd_rows.end; ++rows)
    unusual.push_back({layer.unusual_columns(kEven, rows), layer.unusual_columns(kOdd, rows)});
  JoinRoom room;
  Wide sum = 0;
  for (std::size_t even_rows = unit.even_rows.first; even_rows < unit.even_rows.end; ++even_rows) {
    progress(static_cast<double>(even_rows - unit.even_rows.first) /
             static_cast<double>(unit.even_rows.size()));
    white.run(layer.even_rows[even_rows], 0, room);
    black.run(layer.even_rows[even_rows] ^ every_line(lines_of(n, kEven)), 0, room);
    for (std::size_t position = 0; position < unit.odd_rows.size(); ++position)
      sum += Product(layer, white, black, {unit.odd_rows.first + position, even_rows}, position)
                 .weighted_sum(unusual[position], kernel);
  }
  return sum;
}

}  // namespace color_join

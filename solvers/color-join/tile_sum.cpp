// Sums a unit in which each term has a cell of its own in the tables of both colours.

#include "join.hpp"
#include "product.hpp"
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

// Once the crossings are taken, the rest of an unusual row or column has one weight.
Wide take_unusual_terms(Product& product, const Layer& layer, const Term& rows,
                        const UnusualColumns& unusual) {
  const auto weight = [&](std::size_t odd, std::size_t even) {
    return layer.weight({rows.odd_rows, rows.even_rows, odd, even});
  };
  const Term ends = layer.ends(rows.odd_rows);
  const std::size_t any_usual = std::max(ends.odd_columns, ends.even_columns);
  Wide sum = 0;
  for (const std::size_t odd : unusual[kOdd]) {
    for (const std::size_t even : unusual[kEven])
      sum += product.take(odd, even) * weight(odd, even);
    Wide rest = 0;
    for (std::size_t even = 0; even < ends.even_columns; ++even) rest += product.take(odd, even);
    sum += rest * weight(odd, any_usual);
  }
  for (const std::size_t even : unusual[kEven]) {  // only even N has any
    Wide rest = 0;
    for (std::size_t odd = 0; odd < ends.odd_columns; ++odd) rest += product.take(odd, even);
    sum += rest * weight(any_usual, even);
  }
  return sum;
}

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
    for (std::size_t position = 0; position < unit.odd_rows.size(); ++position) {
      const Term rows{unit.odd_rows.first + position, even_rows};
      if (even_rows >= layer.ends(rows.odd_rows).even_rows) continue;
      Product product(white, black, position);
      sum += take_unusual_terms(product, layer, rows, unusual[position]);
      sum += product.take_the_rest(kernel) * layer.usual_weight(rows);
    }
  }
  return sum;
}

}  // namespace color_join

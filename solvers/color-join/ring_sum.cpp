// Sums a unit on rings. Moving a colour's queens along the rows or the columns changes no
// collision, so the cuts that differ only in the other colour's lines share a cell.
#include <algorithm>
#include <map>

#include "join.hpp"
#include "rings.hpp"
#include "unit_sum.hpp"

namespace color_join {
namespace {

// A colour's lines after a cut, moved up so that the first is at position 0.
struct Shape {
  Parity parity;  // of the sliced class's positions
  Lines sliced;
  Lines streamed;
};

// The shape at each cut of a ring with `even` and `odd` on its even and odd places.
std::vector<Shape> shapes_of(Lines even, Lines odd, Parity sliced, int lines) {
  std::vector<Shape> shapes(static_cast<std::size_t>(2 * lines));
  Shape next{};
  // Backwards and twice around, since the last cuts lead to the first line.
  for (int place = 4 * lines - 1; place >= 0; --place) {
    const int line = place / 2 % lines;
    const bool is_odd = place % 2 == 1;
    if (((is_odd ? odd : even) >> line & 1) != 0) {
      const Lines first = rotated(is_odd ? odd : even, line, lines);
      const Lines second = is_odd ? rotated(even, line + 1, lines) : rotated(odd, line, lines);
      next = is_odd == (sliced == kOdd) ? Shape{kEven, first, second} : Shape{kOdd, second, first};
    }
    shapes[static_cast<std::size_t>(place % (2 * lines))] = next;
  }
  return shapes;
}

// A class on even positions comes first, and so uses line 0.
std::vector<Lines> fitting(std::vector<Lines> sets, Parity parity) {
  if (parity == kEven) std::erase_if(sets, [](Lines set) { return (set & 1) == 0; });
  return sets;
}

Parity other(Parity parity) { return parity == kEven ? kOdd : kEven; }

std::size_t position_in(const std::vector<Lines>& sets, Lines set) {
  return static_cast<std::size_t>(std::ranges::find(sets, set) - sets.begin());
}

// The tables of one colour for one pair of row necklaces. Either class may have the first row, and
// either the first column, so there are four joins.
class RingColour {
 public:
  RingColour(int n, Lines sliced_rows, const std::vector<Lines>& sliced_columns,
             const std::vector<Lines>& streamed_columns, const Kernel& kernel)
      : lines_(n / 2),
        width_((static_cast<std::size_t>(n) + Patch::kSide - 1) / Patch::kSide * Patch::kSide),
        sliced_rows_(sliced_rows),
        kernel_(kernel) {
    const int queens = std::popcount(sliced_rows);
    for (const Parity rows : {kEven, kOdd}) {
      tiles_[rows] = fitting(rotations_of(sliced_rows, lines_), rows);
      for (const Parity columns : {kEven, kOdd}) {
        const SquareClass sliced{n, rows, columns};
        const SquareClass streamed{n, other(rows), other(columns)};
        const Labels labels(sliced, fitting(sliced_columns, columns), 0);
        std::vector<TileRows> tile;
        for (const Lines set : tiles_[rows]) tile.push_back({set, labels.size()});
        joins_.emplace_back(
            Side{sliced, queens, labels},
            Side{streamed, queens, {streamed, fitting(streamed_columns, other(columns)), 0}}, tile,
            rows == kEven ? lines_ : queens, kernel);
      }
    }
    for (const Parity columns : {kEven, kOdd}) {
      Join& each = join(kEven, columns);
      starts_[columns] = cells_.size() / width_;
      row_lengths_[columns] = each.table(0, 0).columns;
      cells_.resize(cells_.size() + each.sliced_labels().size() * row_lengths_[columns] * width_);
    }
    zeros_.resize(std::ranges::max(row_lengths_));
  }

  void start(Lines streamed_rows) {
    for (const Parity rows : {kEven, kOdd})
      streams_[rows] = fitting(rotations_of(streamed_rows, lines_), other(rows));
  }

  // Joins one rotation of the streamed rows.
  void run(Lines streamed_rows, JoinRoom& room) {
    for (const Parity rows : {kEven, kOdd}) {
      const std::size_t slot = position_in(streams_[rows], streamed_rows);
      if (slot == streams_[rows].size()) continue;
      for (const Parity columns : {kEven, kOdd}) join(rows, columns).run(streamed_rows, slot, room);
    }
  }

  // The row sets that run() joins with those rows.
  std::size_t work_of(Lines streamed_rows) const {
    return tiles_[kEven].size() + (streamed_rows & 1) * tiles_[kOdd].size();
  }

  // Puts side by side, for each shape of the columns, the cells of all cuts of one ring of rows.
  // Returns whether one of them is large.
  bool gather(Lines streamed_rows) {
    row_cuts_.clear();
    for (const Shape& shape : shapes_of(sliced_rows_, streamed_rows, kEven, lines_))
      row_cuts_.push_back({shape.parity, position_in(tiles_[shape.parity], shape.sliced),
                           position_in(streams_[shape.parity], shape.streamed)});
    Cell any_bits = 0;
    for (const Parity columns : {kEven, kOdd}) {
      std::vector<const Cell*> rows(width_, zeros_.data());
      for (std::size_t cut = 0; cut < row_cuts_.size(); ++cut)
        rows[cut] = join(row_cuts_[cut].parity, columns)
                        .table(row_cuts_[cut].position, row_cuts_[cut].slot)
                        .cells;
      const std::size_t stride = join(kEven, columns).table(0, 0).stride;
      for (std::size_t label = 0; label < join(kEven, columns).sliced_labels().size(); ++label) {
        any_bits |= kernel_.interleave(
            rows, row_lengths_[columns],
            &cells_[(starts_[columns] + label * row_lengths_[columns]) * width_]);
        for (const Cell*& row : std::span(rows).first(row_cuts_.size())) row += stride;
      }
    }
    return any_bits >= Patch::kLargeCell;
  }

  // Where gather() puts the cells of a shape of the columns.
  std::uint32_t offset_of(const Shape& columns) {
    const Join& each = join(kEven, columns.parity);
    return static_cast<std::uint32_t>(
        (starts_[columns.parity] +
         each.sliced_labels().of(columns.sliced) * row_lengths_[columns.parity] +
         each.streamed_labels().of(columns.streamed)) *
        width_);
  }

  std::uint64_t pairs(std::uint32_t offset, std::size_t cut) {
    if (cells_[offset + cut] != kFullCell) return cells_[offset + cut];
    const Parity columns = offset / width_ < starts_[kOdd] ? kEven : kOdd;
    const std::size_t index = offset / width_ - starts_[columns];
    const auto [rows, position, slot] = row_cuts_[cut];
    return join(rows, columns)
        .pairs(kFullCell, position, slot, index / row_lengths_[columns],
               index % row_lengths_[columns]);
  }

  const Cell* cells() const { return cells_.data(); }
  std::size_t width() const { return width_; }

 private:
  struct RowCut {
    Parity parity;
    std::size_t position;
    std::size_t slot;
  };

  Join& join(Parity rows, Parity columns) { return joins_[std::size_t{2} * rows + columns]; }

  int lines_;
  std::size_t width_;  // N, padded
  Lines sliced_rows_;
  const Kernel& kernel_;
  // Each is indexed by the parity of the sliced class's rows, or of its columns.
  std::array<std::vector<Lines>, 2> tiles_, streams_;
  std::array<std::size_t, 2> starts_{}, row_lengths_{};
  std::vector<Join> joins_;
  std::vector<RowCut> row_cuts_;
  LargeVector<Cell> cells_;
  std::vector<Cell> zeros_;
};

std::vector<Lines> complements(std::vector<Lines> sets, int lines) {
  for (Lines& set : sets) set ^= every_line(lines);
  return sets;
}

// Every cut of every ring of columns, by its weight.
using ColumnCuts = std::map<std::uint64_t, std::vector<Cut>>;

ColumnCuts column_cuts(const RingLayer& layer, const Unit& unit, RingColour& white,
                       RingColour& black) {
  const Lines all = every_line(layer.lines);
  const std::vector<Lines> seconds = layer.sets_up_to(unit.odd_rows.first);
  ColumnCuts cuts;
  for (std::size_t position = unit.column_classes.first; position < unit.column_classes.end;
       ++position) {
    const Lines first = layer.classes[position].set;
    for (const Lines second : seconds) {
      const std::vector<Shape> whites = shapes_of(first, second, kEven, layer.lines);
      const std::vector<Shape> blacks = shapes_of(first ^ all, second ^ all, kOdd, layer.lines);
      std::vector<Cut>& list = cuts[layer.column_weight(unit.odd_rows.first, position, second)];
      for (std::size_t cut = 0; cut < whites.size(); ++cut)
        list.push_back({white.offset_of(whites[cut]), black.offset_of(blacks[cut])});
    }
  }
  return cuts;
}

Wide exact_dot(int n, RingColour& white, RingColour& black, const std::vector<Cut>& cuts) {
  Wide sum = 0;
  for (const Cut cut : cuts) {
    for (std::size_t row_cut = 0; row_cut < static_cast<std::size_t>(n); ++row_cut) {
      if (const std::uint64_t whites = white.pairs(cut.white, row_cut))
        sum += Wide{whites} * black.pairs(cut.black, row_cut);
    }
  }
  return sum;
}

// Of a partner's time, for its progress.
constexpr double kShareOfJoins = 0.93;

}  // namespace

Wide ring_sum(int n, const Unit& unit, const Kernel& kernel, const Progress& progress) {
  const RingLayer layer(n, unit.k);
  const int lines = layer.lines;
  const Lines all = every_line(lines);
  const std::size_t rows = unit.odd_rows.first;
  std::vector<Lines> first_columns;
  for (std::size_t position = unit.column_classes.first; position < unit.column_classes.end;
       ++position)
    std::ranges::copy(rotations_of(layer.classes[position].set, lines),
                      std::back_inserter(first_columns));
  const std::vector<Lines> second_columns = layer.sets_up_to(rows);

  // Black has the rows that the first class leaves over with the columns that the second does.
  RingColour white(n, layer.classes[rows].set, first_columns, second_columns, kernel);
  RingColour black(n, layer.classes[rows].set ^ all, complements(second_columns, lines),
                   complements(first_columns, lines), kernel);
  const ColumnCuts cuts = column_cuts(layer, unit, white, black);
  const std::vector<WeightedSet> partners = layer.partners(rows);
  JoinRoom room;
  Wide sum = 0;
  for (std::size_t partner = unit.even_rows.first; partner < unit.even_rows.end; ++partner) {
    const std::vector<Lines> rotations = rotations_of(partners[partner].set, lines);
    white.start(rotations.front());
    black.start(rotations.front() ^ all);
    double work = 0;
    double done = 0;
    for (const Lines set : rotations) work += static_cast<double>(white.work_of(set));
    for (const Lines set : rotations) {
      progress((static_cast<double>(partner - unit.even_rows.first) + kShareOfJoins * done / work) /
               static_cast<double>(unit.even_rows.size()));
      white.run(set, room);
      black.run(set ^ all, room);
      done += static_cast<double>(white.work_of(set));
    }
    for (const Lines set : rotations) {
      const bool white_is_large = white.gather(set);
      const bool is_large = black.gather(set ^ all) || white_is_large;
      for (const auto& [weight, list] : cuts)
        sum += (is_large ? exact_dot(n, white, black, list)
                         : kernel.dot(white.cells(), black.cells(), list, white.width())) *
               weight * partners[partner].weight;
    }
  }
  return sum;
}

}  // namespace color_join

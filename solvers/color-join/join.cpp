#include "join.hpp"

#include <algorithm>

#include "lanes.hpp"

namespace color_join {
namespace {

// Each queen that a colour has over the other makes its pairs several times rarer. Once they are
// rare enough to note one by one, placements need no common label to share a block, and can share
// many more diagonals. The threshold is measured.
bool has_few_pairs(int n, int queens) { return 2 * queens - n >= 4; }

// Of nearly equal bands.
std::size_t band_width_for(std::size_t columns) {
  const std::size_t bands = (columns + kWidestBand - 1) / kWidestBand;
  return (columns / kTableStep + bands - 1) / bands * kTableStep;
}

Table shape_of(std::size_t rows, std::size_t columns) {
  const auto steps = [](std::size_t labels) { return (labels + kTableStep - 1) / kTableStep; };
  // An odd stride spreads the cells of a column over the cache.
  return {nullptr, steps(rows) * kTableStep, steps(columns) * kTableStep,
          (steps(columns) | 1) * kTableStep};
}

}  // namespace

Join::Join(Side sliced, Side streamed, std::vector<TileRows> tile, std::size_t slots,
           const Kernel& kernel)
    : sliced_(std::move(sliced)),
      streamed_(std::move(streamed)),
      tile_(std::move(tile)),
      kernel_(kernel),
      shape_(shape_of(sliced_.labels.size(), streamed_.labels.size())),
      sparse_(has_few_pairs(sliced_.squares.n, sliced_.queens + sliced_.placed_queens +
                                                   streamed_.queens + streamed_.placed_queens)),
      band_width_(band_width_for(shape_.columns)),
      streamer_(streamed_.squares, streamed_.queens, streamed_.labels, band_width_),
      slices_(slice()),
      depth_(std::ranges::max(slices_.branches(), {}, &Branch::depth).depth + 1),
      streamed_rows_(slots),
      cells_(slots * tile_.size() * shape_.rows * shape_.stride) {}

Slices Join::slice() const {
  Lanes lanes{sparse_ ? 1 : kLaneBits, shape_.stride,
              usage_in(streamed_.squares, streamed_.queens)};
  for (std::size_t position = 0; position < tile_.size(); ++position) {
    lanes.add(Placements(sliced_.squares, tile_[position].rows), sliced_.labels,
              tile_[position].labels, position * shape_.rows);
    // The other row sets have about as many, and spare room costs nothing until it is written.
    if (position == 0) lanes.reserve((2 * tile_.size() - 1) * lanes.size());
  }
  return {sliced_.squares.n, lanes};
}

Table Join::table(std::size_t position, std::size_t slot) {
  Table table = shape_;
  table.cells = &cells_[(slot * tile_.size() + position) * shape_.rows * shape_.stride];
  return table;
}

void Join::run(Lines streamed_rows, std::size_t slot, JoinRoom& room) {
  const auto grow = [](auto& vector, std::size_t size) {
    vector.resize(std::max(vector.size(), size));
  };
  streamer_.load(streamed_rows_[slot] = streamed_rows, room.stream);
  std::fill_n(table(0, slot).cells, tile_.size() * shape_.rows * shape_.stride, 0);
  grow(room.selections, depth_);
  grow(room.look_ups, room.stream.pairs.size() * kLookUpSlices);
  grow(room.tallies, band_width_);
  grow(room.scratch, band_width_);
  for (std::size_t first = 0; first < shape_.columns; first += band_width_) {
    Table band = table(0, slot);
    band.cells += first;
    band.columns = std::min(band_width_, shape_.columns - first);
    run_band(room.stream.bands[first / band_width_], band, room);
  }
}

void Join::run_band(const Selection& band, const Table& table, JoinRoom& room) const {
  const auto at = [&](std::size_t depth) -> const Selection& {
    return depth == 0 ? band : room.selections[depth];
  };
  for (std::size_t block = 0; const Branch& branch : slices_.branches()) {
    if (branch.depth > 0) {
      Selection& fewer = room.selections[branch.depth];
      fewer.is_wide = band.is_wide;
      fewer.make_room(at(branch.depth - 1).size);
      kernel_.filter(at(branch.depth - 1), branch.shared, fewer);
    }
    for (const std::size_t end = block + branch.blocks; block < end; ++block) {
      if (at(branch.depth).size == 0) continue;
      (sparse_ ? kernel_.join_bits : kernel_.join_lanes)(
          {slices_.block(block), slices_.block((block + 1) % slices_.blocks()), branch.shared,
           room.stream.pairs, at(branch.depth), table, room.look_ups.data(), room.tallies.data(),
           room.scratch.data()});
    }
  }
}

std::uint64_t Join::count_plainly(std::size_t position, std::size_t slot, std::size_t row,
                                  std::size_t column) const {
  std::vector<Diagonals> sliced;
  Placements(sliced_.squares, tile_[position].rows)
      .for_each([&](const Placement& each) { sliced.push_back(each.diagonals); },
                sliced_.labels.columns(row));
  std::uint64_t pairs = 0;
  Placements(streamed_.squares, streamed_rows_[slot])
      .for_each(
          [&](const Placement& each) {
            for (const Diagonals other : sliced) pairs += (each.diagonals & other) == 0 ? 1U : 0U;
          },
          streamed_.labels.columns(column));
  return pairs;
}

}  // namespace color_join

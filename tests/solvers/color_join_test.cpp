#include <gtest/gtest.h>

#include <array>
#include <set>

#include "color-join/lanes.hpp"
#include "color-join/rings.hpp"
#include "color-join/unit_sum.hpp"
#include "config/planner.hpp"
#include "count/symmetric.hpp"
#include "queens/references.hpp"
#include "solvers/calling.hpp"

namespace color_join {
namespace {

std::vector<Kernel> every_kernel() {
  std::vector<Kernel> kernels = vector_kernels();
  kernels.push_back(portable_kernel());
  return kernels;
}

std::uint64_t total(int n) { return qb::reference_for(static_cast<std::uint32_t>(n))->total; }

TEST(ColorJoin, EveryKernelCountsRightOnOneAndThreeThreads) {
  for (const Kernel& kernel : every_kernel()) {
    for (const std::uint32_t threads : {1U, 3U}) {
      for (std::uint32_t n = 1; n <= 18; ++n) {
        EXPECT_EQ(
            qb::count_with(qb::builtin("color-join"),
                           {.n = n, .threads = threads, .parameters = {{"kernel", kernel.name}}}),
            qb::reference_for(n)->total)
            << kernel.name << n;
      }
    }
  }
}

TEST(ColorJoin, CountsPastThirtyTwoBits) {
  EXPECT_EQ(qb::count_with(qb::builtin("color-join"), {.n = 19, .threads = 2}), total(19));
}

TEST(UniqueSolutions, MatchTheReferences) {
  for (std::uint32_t n = 1; n <= 19; ++n) {
    EXPECT_EQ(narrowed(qb::unique_solutions(n, qb::reference_for(n)->total, 2)),
              qb::reference_for(n)->unique)
        << n;
  }
}

TEST(ColorJoin, CountsFullCellsAgain) {
  Kernel overflowing = portable_kernel();
  overflowing.multiply = [](const Table& white, const Table& black, std::vector<Patch>& left) {
    for (const Table& table : {white, black}) {
      for (Cell& cell : std::span(table.cells, table.rows * table.stride))
        cell = cell % 3 == 1 ? kFullCell : cell;
    }
    return every_kernel().front().multiply(white, black, left);
  };
  for (const int n : {11, 12}) {
    std::uint64_t sum = 0;
    for (const Unit& unit : units_of(n, Scheme::kTiles))
      sum += sum_of(n, Scheme::kTiles, unit, &overflowing);
    EXPECT_EQ(sum, kScale * total(n));
  }
}

// Lone placements, one streamed and `members` sliced, which are joined as often as the selection
// repeats them.
Cell cell_after(const Kernel& kernel, std::size_t width, std::size_t repeats, Cell start,
                std::size_t members = 1) {
  const std::array<Lines, 1> no_columns{};
  const SquareClass squares{8, kOdd, kOdd};
  const Labels labels(squares, no_columns, 0);
  Lanes lanes{width, kTableStep, {}};
  for (std::size_t member = 0; member < members; ++member)
    lanes.add(Placements(squares, 0), labels, 1, 0);
  const Slices slices(squares.n, lanes);
  Stream stream;
  Streamer(squares, 0, labels, kTableStep).load(0, stream);
  Selection& selection = stream.bands.front();
  selection.make_room(selection.size = repeats);
  std::vector<Cell> cells(kTableStep * kTableStep, start);
  std::vector<Slice> look_ups(kLookUpSlices);
  std::vector<Slice> tallies(2 * kTableStep);
  (width == 1 ? kernel.join_bits
              : kernel.join_lanes)({slices.block(0),
                                    slices.block(0),
                                    0,
                                    stream.pairs,
                                    selection,
                                    {cells.data(), kTableStep, kTableStep, kTableStep},
                                    look_ups.data(),
                                    tallies.data(),
                                    &tallies[kTableStep]});
  return cells[0];
}

TEST(ColorJoin, TheSparseJoinCopesWhenEveryPairSurvives) {
  for (const Kernel& kernel : every_kernel()) {
    EXPECT_EQ(cell_after(kernel, 1, 127, 0, kBlockBits), 127 * kBlockBits) << kernel.name;
    EXPECT_EQ(cell_after(kernel, 1, 1000, 0, 65), 65'000) << kernel.name;
    EXPECT_EQ(cell_after(kernel, 1, 1000, 0, kBlockBits), kFullCell) << kernel.name;
  }
}

TEST(ColorJoin, AStreamHasEachPlacementWithALabelOnce) {
  const SquareClass squares{20, kEven, kEven};
  for (const Lines rows : {0U, 0b100U, 0b101U, 0b1101U, 0b1011011U, 0b1111011111U}) {
    std::vector<Lines> sets;
    for (Lines set = 0; set <= every_line(10); ++set) {
      if (std::popcount(set) == std::popcount(rows) && set % 3 != 1) sets.push_back(set);
    }
    const Labels labels(squares, sets, 0);
    using Entry = std::tuple<std::size_t, Signature, std::uint64_t>;
    std::multiset<Entry> expected;
    Placements(squares, rows).for_each([&](const Placement& each) {
      std::uint64_t choices = 0;
      for (int shift = 0; shift < 64; shift += 8)
        choices |= ((each.choices >> shift >> 4 & 15) * 10 + (each.choices >> shift & 15)) << shift;
      if (labels.of(each.columns) != Labels::kNone)
        expected.emplace(labels.of(each.columns), signature_of(each.diagonals), choices);
    });
    Stream stream;
    Streamer(squares, std::popcount(rows), labels, kTableStep).load(rows, stream);
    std::multiset<Entry> found;
    for (std::size_t first = 0; const Selection& band : stream.bands) {
      for (std::size_t each = 0; each < band.size; ++each) {
        const std::uint64_t upper = band.is_wide ? band.choices[1][each] : 0;
        found.emplace(first + label_in(band.keys[each]), band.keys[each] & kSignatureBits,
                      upper << 32 | band.choices[0][each]);
      }
      first += kTableStep;
    }
    EXPECT_FALSE(found.empty()) << rows;
    EXPECT_EQ(found, expected) << rows;
  }
}

TEST(ColorJoin, NoCounterWraps) {
  for (const Kernel& kernel : every_kernel()) {
    EXPECT_EQ(cell_after(kernel, kLaneBits, 254, 1), 255);
    EXPECT_EQ(cell_after(kernel, kLaneBits, 260, 1), kFullCell);
    EXPECT_EQ(cell_after(kernel, kLaneBits, 100, 65'500), kFullCell);
    EXPECT_EQ(cell_after(kernel, 1, 260, 1), 261);
    EXPECT_EQ(cell_after(kernel, 1, 100, 65'500), kFullCell);
  }
  EXPECT_ANY_THROW(narrowed(Wide{1} << 64));
}

// The cheapest unit with a sum, of the layer where the colours are nearest to equal and of the
// next, which is joined without lanes.
TEST(ColorJoin, SmallTilesOfLargeBoardsEqualBacktracking) {
  const Kernel fastest = every_kernel().front();
  for (int n = 23; n <= kLargestN; ++n) {
    std::vector<Unit> units = units_of(n, Scheme::kTiles);
    std::ranges::stable_sort(units, {}, &Unit::cost);
    for (const int k : {(n + 3) / 4, (n + 3) / 4 + 1}) {
      const auto unit = std::ranges::find_if(units, [&](const Unit& each) {
        return each.k == k && sum_of(n, Scheme::kTiles, each, &fastest) != 0;
      });
      ASSERT_NE(unit, units.end());
      const std::uint64_t expected = sum_of(n, Scheme::kTiles, *unit, nullptr);
      for (const Kernel& kernel : every_kernel())
        EXPECT_EQ(sum_of(n, Scheme::kTiles, *unit, &kernel), expected) << kernel.name << n << k;
    }
  }
}

TEST(ColorJoin, SmallRingsOfLargeBoardsEqualBacktracking) {
  for (const auto& [n, k] : {std::pair(24, 6), {24, 8}}) {
    const Unit unit{k, {0, 1}, {0, 1}, 0, {0, 1}};
    const std::uint64_t expected = sum_of(n, Scheme::kRings, unit, nullptr);
    EXPECT_GT(expected, 0) << n << k;
    for (const Kernel& kernel : every_kernel())
      EXPECT_EQ(sum_of(n, Scheme::kRings, unit, &kernel), expected) << kernel.name << n << k;
  }
}

// Backtracking takes minutes for these, so its sums are recorded: those of sum_of() with no kernel.
TEST(ColorJoin, SmallRingsOfTheLargestBoardsEqualRecordedBacktracking) {
  const Kernel fastest = every_kernel().front();
  for (const auto& [n, k, backtracked] :
       {std::tuple(26, 7, 921'787'152U), {28, 8, 36'998'448U}, {30, 9, 45'410'832U}}) {
    EXPECT_EQ(sum_of(n, Scheme::kRings, {k, {0, 1}, {0, 1}, 0, {0, 1}}, &fastest), backtracked)
        << n;
  }
}

// On any even board, though the scheme uses rings only where they pay.
std::uint64_t total_on_rings(int n, const Kernel* kernel) {
  std::uint64_t sum = 0;
  for (const int k : layers_of(n)) {
    const RingLayer layer(n, k);
    for (std::size_t rows = 0; rows < layer.classes.size(); ++rows) {
      const Range partners{0, layer.partners(rows).size()};
      for (std::size_t columns = 0; partners.size() > 0 && columns < layer.classes_up_to(rows);
           columns += 2)
        sum += sum_of(n, Scheme::kRings,
                      {k,
                       {rows, rows + 1},
                       partners,
                       0,
                       {columns, std::min(columns + 2, layer.classes_up_to(rows))}},
                      kernel);
    }
  }
  return sum / divisor_of(Scheme::kRings);
}

TEST(ColorJoin, RingsGiveTheTotals) {
  for (const int n : {10, 12, 14, 16}) {
    for (const Kernel& kernel : every_kernel())
      EXPECT_EQ(total_on_rings(n, &kernel), total(n)) << kernel.name << n;
  }
  EXPECT_EQ(total_on_rings(14, nullptr), total(14));
}

TEST(ColorJoin, RingsCountFullCellsAgain) {
  Kernel overflowing = portable_kernel();
  overflowing.interleave = [](std::span<const Cell* const> rows, std::size_t columns, Cell* out) {
    portable_kernel().interleave(rows, columns, out);
    for (Cell& cell : std::span(out, rows.size() * columns))
      cell = cell % 3 == 1 ? kFullCell : cell;
    return kFullCell;
  };
  EXPECT_EQ(total_on_rings(12, &overflowing), total(12));
}

std::uint64_t hash_of_units(int n, Scheme scheme) {
  std::uint64_t hash = 0;
  const auto add = [&](std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) hash = hash * 1'000'003 + number;
  };
  std::set<int> ring_layers;
  for (const Unit& unit : units_of(n, scheme)) {
    add({static_cast<unsigned>(unit.k), unit.cost});
    for (const Range range : {unit.odd_rows, unit.even_rows, unit.column_classes})
      add({range.first, range.end});
    if (unit.is_on_rings()) ring_layers.insert(unit.k);
  }
  for (const int k : ring_layers) {
    const RingLayer layer(n, k);
    for (std::size_t rows = 0; rows < layer.classes.size(); ++rows) {
      add({layer.classes[rows].set, layer.classes[rows].weight});
      for (const WeightedSet partner : layer.partners(rows)) add({partner.set, partner.weight});
    }
  }
  return hash;
}

// Stored checkpoints depend on these. If this fails, the change needs a new scheme name.
TEST(ColorJoin, TheSchemesKeepTheirUnits) {
  for (const auto& [scheme, expected] : {std::pair(Scheme::kTiles, 18218337010380129263U),
                                         {Scheme::kRings, 18279167478210627279U}}) {
    std::uint64_t hash = 0;
    for (int n = 1; n <= kLargestN; ++n) hash = hash * 31 + hash_of_units(n, scheme);
    EXPECT_EQ(hash, expected) << name_of(scheme);
  }
}

TEST(ColorJoin, TheNewSchemeHasUnitsForACluster) {
  for (int n = 24; n <= kLargestN; ++n) EXPECT_GE(units_of(n, Scheme::kRings).size(), 4000) << n;
}

TEST(ColorJoin, UnitsCoverEveryKeptRowPairOnceUpToTheLimit) {
  for (int n = 19; n <= kLargestN; ++n) {
    std::map<int, std::vector<std::size_t>> covered;
    for (const Unit& unit : units_of(n, Scheme::kTiles)) {
      covered[unit.k].resize(std::max(covered[unit.k].size(), unit.odd_rows.end));
      for (std::size_t odd = unit.odd_rows.first; odd < unit.odd_rows.end; ++odd) {
        ASSERT_EQ(std::exchange(covered[unit.k][odd], unit.even_rows.end), unit.even_rows.first);
      }
    }
    for (const int k : layers_of(n)) {
      const Layer layer(n, k);
      ASSERT_EQ(covered[k].size(), layer.odd_rows.size());
      for (std::size_t odd = 0; odd < covered[k].size(); ++odd)
        ASSERT_GE(covered[k][odd], layer.ends(odd).even_rows);
    }
  }
}

}  // namespace
}  // namespace color_join

// The kernel in plain C++, for any processor. It is also the one to read first.

#include <algorithm>
#include <utility>

#include "kernel.hpp"

namespace color_join {
namespace {

Slice operator&(const Slice& left, const Slice& right) {
  Slice both;
  for (std::size_t lane = 0; lane < kBlockBytes; ++lane)
    both.bytes[lane] = left.bytes[lane] & right.bytes[lane];
  return both;
}

void filter(const Selection& from, Signature banned, Selection& to) {
  std::size_t kept = 0;
  for (std::size_t position = 0; position < from.size; ++position) {
    to.keys[kept] = from.keys[position];
    to.choices[0][kept] = from.choices[0][position];
    if (from.is_wide) to.choices[1][kept] = from.choices[1][position];
    kept += (from.keys[position] & banned) == 0 ? 1U : 0U;
  }
  to.size = kept;
}

void tabulate(const BlockJoin& join) {
  const auto avoiding = [&](Square square) {
    return join.block.avoiders[square.rising] & join.block.avoiders[square.falling];
  };
  for (Slice* table = join.look_ups; const RowPair& pair : join.pairs) {
    Slice* next = std::exchange(table, table + kLookUpSlices);
    for (const Square upper : pair.upper) {
      for (const Square lower : pair.lower) *next++ = avoiding(upper) & avoiding(lower);
    }
  }
}

// In bytes throughout, so that a compiler can use whatever vectors the target has.
void add_members(const Slice& found, Slice& tally) {
  using Byte = std::uint8_t;
  const Slice members = found;  // a copy cannot overlap the tally
  for (std::size_t lane = 0; lane < kBlockBytes; ++lane) {
    const auto twos = static_cast<Byte>(members.bytes[lane] - (members.bytes[lane] >> 1 & 0x55));
    const auto fours = static_cast<Byte>((twos & 0x33) + (twos >> 2 & 0x33));
    const auto count = static_cast<Byte>((fours + (fours >> 4)) & 0x0F);
    tally.bytes[lane] += std::min(count, static_cast<Byte>(~tally.bytes[lane]));
  }
}

// Calls `visit` with the label of each placement and the members that it pairs with.
template <class Visit>
void for_each_step(const BlockJoin& join, const Visit& visit) {
  tabulate(join);
  const Selection& selection = join.selection;
  for (std::size_t each = 0; each < selection.size; ++each) {
    const auto look_up = [&](std::size_t pair) -> const Slice& {
      const std::size_t choice = selection.choices[pair / 4][each] >> pair % 4 * 8 & 0xFF;
      return join.look_ups[pair * kLookUpSlices + choice];
    };
    Slice members = look_up(0);
    for (std::size_t pair = 1; pair < join.pairs.size(); ++pair) members = members & look_up(pair);
    visit(label_in(selection.keys[each]), members);
  }
}

void join_bits(const BlockJoin& join) {
  for_each_step(join, [&](std::size_t label, const Slice& members) {
    const auto words = std::bit_cast<std::array<std::uint64_t, kBlockBits / 64>>(members);
    for (std::size_t word = 0; word < words.size(); ++word) {
      for (std::uint64_t left = words[word]; left != 0; left &= left - 1) {
        add_pair(join.table.cells[join.block.row_starts[64 * word + static_cast<std::size_t>(
                                                                        std::countr_zero(left))] +
                                  label]);
      }
    }
  });
}

void join_lanes(const BlockJoin& join) {
  for_each_step(join, [&](std::size_t label, const Slice& members) {
    add_members(members, join.tallies[label]);
  });
  for (std::size_t lane = 0; lane < kBlockBytes; ++lane) {
    Cell* row = join.table.cells + join.block.row_starts[lane];
    for (std::size_t column = 0; column < join.table.columns; ++column) {
      const int tally = join.tallies[column].bytes[lane];
      row[column] = tally == kFullTally
                        ? kFullCell
                        : static_cast<Cell>(std::min<int>(row[column] + tally, kFullCell));
    }
  }
  std::fill_n(join.tallies, join.table.columns, Slice{});
}

std::uint64_t multiply(const Table& white, const Table& /*black*/, std::vector<Patch>& left) {
  for (std::size_t row = 0; row < white.rows; row += Patch::kSide) {
    for (std::size_t column = 0; column < white.columns; column += Patch::kSide)
      left.push_back({row, column});
  }
  return 0;
}

Cell interleave(std::span<const Cell* const> rows, std::size_t columns, Cell* out) {
  Cell any_bits = 0;
  for (std::size_t column = 0; column < columns; ++column) {
    for (const Cell* row : rows) any_bits |= * out++ = row[column];
  }
  return any_bits;
}

std::uint64_t dot(const Cell* white, const Cell* black, std::span<const Cut> cuts,
                  std::size_t width) {
  std::uint64_t sum = 0;
  for (const Cut cut : cuts) {
    for (std::size_t cell = 0; cell < width; ++cell)
      sum += std::uint64_t{white[cut.white + cell]} * black[cut.black + cell];
  }
  return sum;
}

}  // namespace

Kernel portable_kernel() {
  return {"portable", filter, join_lanes, join_bits, multiply, interleave, dot};
}

}  // namespace color_join

// Packs placements with the same rows and columns into lanes of up to eight.
//
// A lane need only meet the placements of the other class that avoid every diagonal which all its
// members use. So members are chosen to have much-used diagonals in common.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "labels.hpp"

namespace color_join {

constexpr std::size_t kLaneBits = 8;

// For each bit of a signature, the share of the other class's placements that have it.
using Usage = std::array<float, 32>;

Usage usage_in(const SquareClass& squares, int queens);

// Uses every diagonal, and so pairs with nothing.
constexpr Diagonals kAbsent = ~Diagonals{0};

// A lane is some placements whose pairs go to one row of a table.
struct Lanes {
  // Adds the placements of one row set with the first `kept_labels` column sets. Label 0 gets the
  // table row `first_row`.
  void add(const Placements& placements, const Labels& labels, std::size_t kept_labels,
           std::size_t first_row);
  std::size_t size() const { return row_starts.size(); }
  // The diagonals that all members of a lane use.
  Signature shared_by(std::size_t lane) const;
  void reserve(std::size_t count) {
    row_starts.reserve(count);
    members.reserve(count * width);
  }

  std::size_t width;  // kLaneBits, or 1 where pairs are so rare that each can be noted by itself
  std::size_t table_stride;
  Usage usage;
  std::vector<std::uint32_t> row_starts = {};  // the index of the first cell of each lane's row
  std::vector<Diagonals> members = {};         // `width` for each lane
};

// The members turned sideways: byte b of the result has a bit for each member with bit b of the
// byte at `shift`.
inline std::uint64_t users_by_bit(const Diagonals* members, int shift) {
  std::uint64_t matrix = 0;
#pragma GCC unroll 8
  for (std::size_t member = 0; member < kLaneBits; ++member)
    matrix |= (members[member] >> shift & 0xFF) << 8 * member;
  const auto swap_corners = [&matrix](std::uint64_t corner, int distance) {
    const std::uint64_t different = (matrix ^ matrix >> distance) & corner;
    matrix ^= different | different << distance;
  };
  swap_corners(0x00AA00AA00AA00AA, 7);
  swap_corners(0x0000CCCC0000CCCC, 14);
  swap_corners(0x00000000F0F0F0F0, 28);
  return matrix;
}

}  // namespace color_join

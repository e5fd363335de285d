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

// Placements whose pairs go to one row of a table.
struct Lane {
  Signature shared;
  std::uint32_t row_start;  // the index of that row's first cell
};

// Uses every diagonal, and so pairs with nothing.
constexpr Diagonals kAbsent = ~Diagonals{0};

struct Lanes {
  // Adds the placements of one row set with the first `kept_labels` column sets. Label 0 gets the
  // table row `first_row`.
  void add(const Placements& placements, const Labels& labels, std::size_t kept_labels,
           std::size_t first_row);
  void reserve(std::size_t count) {
    lanes.reserve(count);
    members.reserve(count * width);
  }

  std::size_t width;  // kLaneBits, or 1 where pairs are so rare that each can be noted by itself
  std::size_t table_stride;
  Usage usage;
  std::vector<Lane> lanes = {};
  std::vector<Diagonals> members = {};  // `width` for each lane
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

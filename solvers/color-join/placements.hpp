// The squares of one class, and the ways to place queens on them.
//
// A class is the squares whose row and column have given parities. It is a board of half the size.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace color_join {

constexpr int kLargestN = 30;
constexpr int kMostLines = kLargestN / 2;

// A set of rows or columns of one parity.
using Lines = std::uint32_t;

// A set of diagonals of one colour. They are numbered from the centre outwards, and number 0 is
// the top bit, so the top of a set, its signature, holds those on which most queens collide.
using Diagonals = std::uint64_t;
using Signature = std::uint32_t;
constexpr Signature kSignatureBits = 0xFFFFFF00;

constexpr Diagonals diagonal_bit(int number) { return Diagonals{1} << (63 - number); }
constexpr Signature signature_of(Diagonals all) {
  return static_cast<Signature>(all >> 32) & kSignatureBits;
}

// Of a line's number, where the last line is always odd. So on an odd board there is one more odd
// line than there are even ones, and the class that is sliced is the one with the longer lists.
enum Parity { kEven, kOdd };

constexpr int lines_of(int n, Parity parity) { return (n + parity) / 2; }

// Its position on the board, from 0.
constexpr int position_of(int n, Parity parity, int line) { return 2 * line + (parity + n) % 2; }
constexpr Lines every_line(int lines) { return (Lines{1} << lines) - 1; }

constexpr Lines reversed(Lines set, int lines) {
  Lines image = 0;
  for (int line = 0; line < lines; ++line) image |= (set >> line & 1) << (lines - 1 - line);
  return image;
}

// The numbers of a square's two diagonals, each below 2N.
struct Square {
  std::uint8_t rising;
  std::uint8_t falling;

  Diagonals diagonals() const { return diagonal_bit(rising) | diagonal_bit(falling); }
};

struct SquareClass {
  int n;
  Parity row_parity;
  Parity column_parity;
  std::array<Lines, kMostLines> forbidden = {};  // for each row, the columns that it may not use

  int rows() const { return lines_of(n, row_parity); }
  int columns() const { return lines_of(n, column_parity); }

  Square square(int row, int column) const {
    const auto from_centre = [](int offset) { return offset > 0 ? offset - 1 : -offset; };
    row = position_of(n, row_parity, row);
    column = position_of(n, column_parity, column);
    return {static_cast<std::uint8_t>(2 * from_centre(row + column - (n - 1))),
            static_cast<std::uint8_t>(2 * from_centre(row - column) + 1)};
  }
};

struct Placement {
  Diagonals diagonals = 0;
  Lines columns = 0;
  std::uint64_t choices = 0;  // the column of each queen in four bits, with the last queen's lowest
};

// Lists the placements of one queen on each of some rows, in which no two attack each other.
class Placements {
 public:
  Placements(const SquareClass& squares, Lines rows) : columns_(every_line(squares.columns())) {
    for (; rows != 0; rows &= rows - 1) {
      Row& row = rows_[queens_++];
      const int line = std::countr_zero(rows);
      row.forbidden = squares.forbidden[static_cast<std::size_t>(line)];
      row.gap = std::countr_zero(rows >> line >> 1 | 1U << 30) + 1;
      for (int column = 0; column < squares.columns(); ++column) {
        row.diagonals[static_cast<std::size_t>(column)] = squares.square(line, column).diagonals();
      }
    }
  }

  template <class Visit>
  void for_each(const Visit& visit, Lines columns = ~Lines{0}) const {
    if (queens_ == 0) return visit(Placement{});
    extend(0, {}, columns & columns_, 0, 0, visit);
  }

 private:
  struct Row {
    int gap;  // to the next row
    Lines forbidden;
    std::array<Diagonals, kMostLines> diagonals;
  };

  template <class Visit>
  void extend(std::size_t queen, const Placement& above, Lines columns, Lines rising, Lines falling,
              const Visit& visit) const {
    const Row& row = rows_[queen];
    for (Lines free = columns & ~(rising | falling | row.forbidden); free != 0; free &= free - 1) {
      const Lines bit = free & -free;
      const auto column = static_cast<std::size_t>(std::countr_zero(free));
      const Placement placed{above.diagonals | row.diagonals[column], above.columns | bit,
                             above.choices << 4 | column};
      if (queen + 1 == queens_) {
        visit(placed);
      } else {
        extend(queen + 1, placed, columns ^ bit, (rising | bit) >> row.gap,
               (falling | bit) << row.gap, visit);
      }
    }
  }

  Lines columns_;
  std::array<Row, kMostLines> rows_;
  std::size_t queens_ = 0;
};

}  // namespace color_join

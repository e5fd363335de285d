// The free squares of the open rows and columns, kept twice: a mask of columns for each row, and a
// mask of rows for each column. Rows and columns then look alike, and vectors test many at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fewest_options {

// The compiler maps these to SSE2 or NEON, which every processor of those families has.
template <class Mask>
struct VectorOf {
  using Type [[gnu::vector_size(16)]] = Mask;
};

// `kLines` is the number of open rows, rounded up to whole vectors.
template <class Mask, std::size_t kLines>
class Bitboard {
 public:
  // Index 0 is for the rows, and 1 for the columns.
  using Lines = std::array<Mask, 2>;

  Mask free(std::size_t side, std::size_t line) const {
    return vectors_[side * kVectors + line / kLanes][line % kLanes];
  }

  void add(std::size_t row, std::size_t column) {
    vectors_[row / kLanes][row % kLanes] |= Mask{1} << column;
    vectors_[kVectors + column / kLanes][column % kLanes] |= Mask{1} << row;
  }

  void assign_without(const Bitboard& board, const Bitboard& removed) {
#pragma GCC unroll 16
    for (std::size_t index = 0; index < 2 * kVectors; ++index)
      vectors_[index] = board.vectors_[index] & ~removed.vectors_[index];
  }

  // The lines with at most this many free squares.
  template <int kMost>
  Lines scarce() const {
    Lines lines;
#pragma GCC unroll 2
    for (std::size_t side = 0; side < 2; ++side) {
      Vector found{};
      // Wholly up to 32 lines. More would take long to compile, and be no faster.
#pragma GCC unroll 8
      for (std::size_t index = 0; index < kVectors; ++index) {
        Vector rest = vectors_[side * kVectors + index];
#pragma GCC unroll 4
        for (int removed = 0; removed < kMost; ++removed) rest &= rest - 1;
        found |= reinterpret_cast<Vector>(rest == 0) & line_bits(index);
      }
      lines[side] = found[0] | found[1];
      if constexpr (kLanes == 4) lines[side] |= found[2] | found[3];
    }
    return lines;
  }

 private:
  using Vector = typename VectorOf<Mask>::Type;
  static constexpr std::size_t kLanes = sizeof(Vector) / sizeof(Mask);
  static constexpr std::size_t kVectors = kLines / kLanes;

  static Vector line_bits(std::size_t index) {
    if constexpr (kLanes == 4) {
      return Vector{1, 2, 4, 8} << (index * kLanes);
    } else {
      return Vector{1, 2} << (index * kLanes);
    }
  }

  std::array<Vector, 2 * kVectors> vectors_;
};

}  // namespace fewest_options

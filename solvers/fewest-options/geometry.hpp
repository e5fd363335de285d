// How the free squares of the open rows are kept as bits.
#pragma once

#include <qbench/open_board.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace fewest_options {

using Mask = std::uint64_t;

constexpr std::size_t kMostRows = 64;

struct Row {
  Mask free;
  int line;
};

// A board of up to 32 rows, where line and bit i are the board's own, so that a diagonal is a
// shift.
class WholeBoard {
 public:
  static constexpr std::uint32_t kLargestN = 32;

  explicit WholeBoard(const qbench::OpenBoard& board) : board_(board) {}

  int row_line(std::size_t open) const { return static_cast<int>(board_.rows()[open]); }
  int column_bit(std::size_t open) const { return static_cast<int>(board_.columns()[open]); }
  static qbench_square square(int line, int bit) {
    return {static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(bit)};
  }

  static Mask attacked(int line, int bit, int other_line) {
    const Mask queen = Mask{1} << bit;
    const int distance = std::abs(line - other_line);
    return queen | queen << distance | queen >> distance;
  }

  // Whether the diagonals that are left rule out a solution.
  static bool is_hopeless(std::span<const Row> rows, Mask columns);

 private:
  const qbench::OpenBoard& board_;
};

// A larger board with its taken lines squeezed out. Diagonals are then looked up.
class SqueezedBoard {
 public:
  explicit SqueezedBoard(const qbench::OpenBoard& board);

  static int row_line(std::size_t open) { return static_cast<int>(open); }
  static int column_bit(std::size_t open) { return static_cast<int>(open); }
  qbench_square square(int line, int bit) const {
    return {board_.rows()[static_cast<std::size_t>(line)],
            board_.columns()[static_cast<std::size_t>(bit)]};
  }

  Mask attacked(int line, int bit, int other_line) const {
    return attacked_[static_cast<std::size_t>((line * size_ + bit) * size_ + other_line)];
  }

  static bool is_hopeless(std::span<const Row> /*rows*/, Mask /*columns*/) { return false; }

 private:
  const qbench::OpenBoard& board_;
  int size_;
  std::vector<Mask> attacked_;
};

}  // namespace fewest_options

// A board as the search sees it: where it starts, and what a queen on each square attacks.
#pragma once

#include <qbench/open_board.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <vector>

#include "bitboard.hpp"
#include "spread.hpp"

namespace fewest_options {

constexpr std::uint32_t kMostOpenRows = 64;

// Ties go to the first line and its first square, and those in the middle rule out the most.
inline std::vector<std::uint32_t> from_the_middle(std::vector<std::uint32_t> lines,
                                                  std::uint32_t n) {
  std::ranges::stable_sort(lines, {},
                           [n](std::int64_t line) { return std::abs(2 * line + 1 - n); });
  return lines;
}

template <class Mask, std::size_t kLines>
struct Puzzle {
  using Board = Bitboard<Mask, kLines>;

  // A place in the search.
  struct Node {
    Board free;
    typename Board::Lines open;
  };

  explicit Puzzle(const qbench::OpenBoard& board)
      : rows(from_the_middle(board.rows(), board.n())),
        columns(from_the_middle(board.columns(), board.n())) {
    Board free{};
    std::vector<qbench_square> squares;
    Mask open = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      open |= Mask{1} << row;
      for (std::size_t column = 0; column < columns.size(); ++column) {
        if (!board.is_free(rows[row], columns[column])) continue;
        free.add(row, column);
        squares.push_back({rows[row], columns[column]});
      }
    }
    if (diagonals_lie_too_far_out(squares)) return;
    tabulate_attacks(board.n());
    root = Node{free, {open, open}};
  }

  std::vector<std::uint32_t> rows, columns;  // the open ones, in the order of the bitboard
  std::optional<Node> root;                  // none if there is plainly no solution
  std::vector<Board> attacked;               // by a queen on each square, in rows of kLines

 private:
  void tabulate_attacks(std::uint32_t n) {
    attacked.resize(kLines * rows.size());
    std::vector<std::uint8_t> index_of(n, kLines);
    for (std::size_t column = 0; column < columns.size(); ++column)
      index_of[columns[column]] = static_cast<std::uint8_t>(column);
    for (std::size_t square = 0; square < attacked.size(); ++square) {
      const std::size_t row = square / kLines;
      const std::size_t column = square % kLines;
      for (std::size_t other = 0; column < columns.size() && other < rows.size(); ++other) {
        attacked[square].add(row, other);
        attacked[square].add(other, column);
        const std::uint32_t distance = rows[row] - rows[other];
        for (const std::uint32_t reached :
             {columns[column] + distance, columns[column] - distance}) {
          if (reached < n && index_of[reached] < kLines)
            attacked[square].add(other, index_of[reached]);
        }
      }
    }
  }
};

// Hands `use` the puzzle with the smallest bitboard that fits.
template <class Use>
auto with_puzzle(const qbench::OpenBoard& board, const Use& use) {
  const std::size_t open = board.rows().size();
  if (open <= 16) return use(Puzzle<std::uint32_t, 16>(board));
  if (open <= 24) return use(Puzzle<std::uint32_t, 24>(board));
  if (open <= 32) return use(Puzzle<std::uint32_t, 32>(board));
  return use(Puzzle<std::uint64_t, kMostOpenRows>(board));
}

}  // namespace fewest_options

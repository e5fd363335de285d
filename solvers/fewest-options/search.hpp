// Backtracking on bitboards that always branches on the row or column with the fewest free squares,
// so that it fails as early as it can.
#pragma once

#include <qbench/bits.hpp>
#include <qbench/open_board.hpp>

#include <algorithm>
#include <bit>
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

template <class Goal, class Mask, std::size_t kLines>
class Search {
 public:
  Search(const qbench::OpenBoard& board, Goal& goal)
      : board_(board),
        goal_(goal),
        rows_(from_the_middle(board.rows(), board.n())),
        columns_(from_the_middle(board.columns(), board.n())) {}

  using Board = Bitboard<Mask, kLines>;
  using Lines = typename Board::Lines;

  // A place in the search.
  struct Node {
    Board free;
    Lines open;
  };

  // The same search for another thread. It shares the table of this one.
  Search with_goal(Goal& goal) const {
    Search copy(board_, goal);
    copy.attacked_ = attacked_;
    return copy;
  }

  bool run() {
    std::optional<Node> start = root();
    return start && fill(start->free, start->open);
  }

  // None if there is plainly no solution.
  std::optional<Node> root() {
    Board free{};
    std::vector<qbench_square> squares;
    Mask open = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      open |= Mask{1} << row;
      for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (!board_.is_free(rows_[row], columns_[column])) continue;
        free.add(row, column);
        squares.push_back({rows_[row], columns_[column]});
      }
    }
    if (diagonals_lie_too_far_out(squares)) return std::nullopt;
    tabulate_attacks();
    return Node{free, {open, open}};
  }

  // Searches below the node. Returns whether the goal stopped it.
  bool fill(Board& free, Lines open) {
    return branch(free, open, [this](Board& rest, Lines left) { return fill(rest, left); });
  }

  // Adds the nodes that are one choice further.
  void expand(Node node, std::vector<Node>& children) {
    branch(node.free, node.open, [&](const Board& rest, Lines left) {
      children.push_back({rest, left});
      return false;
    });
  }

 private:
  struct Line {
    std::size_t side, index;
  };

  void tabulate_attacks() {
    table_.resize(kLines * rows_.size());
    attacked_ = table_.data();
    std::vector<std::uint8_t> index_of(board_.n(), kLines);
    for (std::size_t column = 0; column < columns_.size(); ++column)
      index_of[columns_[column]] = static_cast<std::uint8_t>(column);
    for (std::size_t square = 0; square < table_.size(); ++square) {
      const std::size_t row = square / kLines;
      const std::size_t column = square % kLines;
      for (std::size_t other = 0; column < columns_.size() && other < rows_.size(); ++other) {
        table_[square].add(row, other);
        table_[square].add(other, column);
        const std::uint32_t distance = rows_[row] - rows_[other];
        for (const std::uint32_t reached :
             {columns_[column] + distance, columns_[column] - distance}) {
          if (reached < board_.n() && index_of[reached] < kLines)
            table_[square].add(other, index_of[reached]);
        }
      }
    }
  }

  static Lines both(Lines some, Lines others) { return {some[0] & others[0], some[1] & others[1]}; }
  static bool any(Lines lines) { return (lines[0] | lines[1]) != 0; }

  static Line first_of(Lines lines) {
    const auto index = static_cast<std::size_t>(std::countr_zero(lines[0] | lines[1]));
    return {~lines[0] >> index & 1, index};
  }

  // Every open line has two free squares or more.
  static Line scarcest(const Board& free, Lines open) {
    if (const Lines two = both(free.template scarce<2>(), open); any(two)) return first_of(two);
    if (const Lines three = both(free.template scarce<3>(), open); any(three))
      return first_of(three);
    Line best{};
    for (int fewest = kLines + 1; any(open);) {
      const Line line = first_of(open);
      open[line.side] &= open[line.side] - 1;
      if (const int options = qbench::count_bits(free.free(line.side, line.index));
          options < fewest) {
        fewest = options;
        best = line;
      }
    }
    return best;
  }

  // On the first of `options`, which are squares of the line.
  [[gnu::always_inline]] Lines place(Line line, Mask options, const Board& before, Board& after,
                                     Lines open) {
    const auto other = static_cast<std::size_t>(std::countr_zero(options));
    const std::size_t row = line.side == 0 ? line.index : other;
    const std::size_t column = line.index ^ other ^ row;
    goal_.placed(rows_[row], columns_[column]);
    after.assign_without(before, attacked_[row * kLines + column]);
    return {open[0] ^ Mask{1} << row, open[1] ^ Mask{1} << column};
  }

  // Most queens are forced, and need no copy of the board.
  template <class Next>
  [[gnu::always_inline]] bool branch(Board& free, Lines open, const Next& next) {
    for (Lines forced; any(forced = both(free.template scarce<1>(), open));) {
      if (any(both(free.template scarce<0>(), open))) return false;
      const Line line = first_of(forced);
      open = place(line, free.free(line.side, line.index), free, free, open);
    }
    if (!any(open)) return goal_.solved();
    const Line line = scarcest(free, open);
    for (Mask options = free.free(line.side, line.index); options != 0; options &= options - 1) {
      Board rest;
      if (const Lines left = place(line, options, free, rest, open); next(rest, left)) return true;
    }
    return false;
  }

  const qbench::OpenBoard& board_;
  Goal& goal_;
  std::vector<std::uint32_t> rows_, columns_;
  std::vector<Board> table_;
  const Board* attacked_ = nullptr;  // by a queen on each square
};

// Hands `use` the search with the smallest bitboard that fits.
template <class Goal, class Use>
auto with_search(const qbench::OpenBoard& board, Goal& goal, const Use& use) {
  const std::size_t open = board.rows().size();
  if (open <= 16) return use(Search<Goal, std::uint32_t, 16>(board, goal));
  if (open <= 24) return use(Search<Goal, std::uint32_t, 24>(board, goal));
  if (open <= 32) return use(Search<Goal, std::uint32_t, 32>(board, goal));
  return use(Search<Goal, std::uint64_t, kMostOpenRows>(board, goal));
}

}  // namespace fewest_options

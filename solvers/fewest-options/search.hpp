// Backtracking on bitboards that always branches on the row or column with the fewest free squares,
// so that it fails as early as it can.
#pragma once

#include <qbench/bits.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "puzzle.hpp"

namespace fewest_options {

struct Line {
  std::size_t side, index;
};

template <class Lines>
Lines both(Lines some, Lines others) {
  return {some[0] & others[0], some[1] & others[1]};
}

template <class Lines>
bool any(Lines lines) {
  return (lines[0] | lines[1]) != 0;
}

template <class Lines>
Line first_of(Lines lines) {
  const auto index = static_cast<std::size_t>(std::countr_zero(lines[0] | lines[1]));
  return {~lines[0] >> index & 1, index};
}

// Every open line has two free squares or more.
template <class Board, class Lines>
Line scarcest(const Board& free, Lines open) {
  if (const Lines two = both(free.template scarce<2>(), open); any(two)) return first_of(two);
  if (const Lines three = both(free.template scarce<3>(), open); any(three)) return first_of(three);
  Line best{};
  for (int fewest = kMostOpenRows + 1; any(open);) {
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

template <class Goal, class Mask, std::size_t kLines>
class Search {
 public:
  using Board = Bitboard<Mask, kLines>;
  using Lines = typename Board::Lines;
  using Node = typename Puzzle<Mask, kLines>::Node;

  Search(const Puzzle<Mask, kLines>& puzzle, Goal& goal)
      : goal_(goal),
        rows_(puzzle.rows.data()),
        columns_(puzzle.columns.data()),
        attacked_(puzzle.attacked.data()) {}

  // Searches below the node. Returns whether the goal stopped it.
  bool run(Node node) { return fill(node.free, node.open); }

  // Adds the nodes that are one choice further.
  void expand(Node node, std::vector<Node>& children) {
    branch(node.free, node.open, [&](const Board& rest, Lines left) {
      children.push_back({rest, left});
      return false;
    });
  }

 private:
  bool fill(Board& free, Lines open) {
    return branch(free, open, [this](Board& rest, Lines left) { return fill(rest, left); });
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

  Goal& goal_;
  const std::uint32_t *rows_, *columns_;
  const Board* attacked_;
};

}  // namespace fewest_options

// Finds the ways to complete a border, with the masks of the plain bitmask search.
//
// That search spends most of its time on mispredicted branches. This one advances a batch of
// partial boards by one queen each, and keeps or drops a board by moving an index, not by a branch.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "borders.hpp"

namespace bitmask_symmetric {

// A count need not remember where the queens are.
struct NoPath {
  NoPath with(std::uint32_t /*queen*/) const { return {}; }
};

// The columns of the queens so far, with the latest in the lowest five bits.
template <class Word>
struct Path {
  static constexpr std::size_t kMostQueens = sizeof(Word) * 8 / 5;
  Word columns = 0;

  Path with(std::uint32_t queen) const {
    return {columns << 5 | static_cast<unsigned>(__builtin_ctz(queen))};
  }
};

template <class Memory>
class Completions {
 public:
  struct Partial {
    std::uint32_t columns, rising, falling;
    std::uint32_t untried;  // the free squares of its next row
    [[no_unique_address]] Memory path;
  };

  explicit Completions(int n) : n_(n), rows_(static_cast<std::size_t>(n)) {}

  // Hands `found` batches of boards that lack only the queen on their one untried square. A border
  // that fills the board gives one without any.
  template <class Found>
  void search(const Border& border, const Found& found) {
    open_rows(border);
    rows_[0].boards[0] = {~0U >> (32 - n_), 0, 0, open_ == 0 ? 0 : rows_[0].allowed, {}};
    if (open_ == 0) return found(std::span(rows_[0].boards).first(1));
    rows_[0].waiting = rows_[0].allowed != 0 ? 1 : 0;
    for (std::size_t level = 0; level < open_; ++level) drain(level, 0, found);
  }

  // Writes the queens of such a board, apart from those of the border.
  void write(const Partial& board, std::span<std::uint32_t> columns) const {
    if (open_ == 0) return;
    const auto column_in = [&](std::size_t level) -> std::uint32_t& {
      return columns[static_cast<std::size_t>(rows_[level].row)];
    };
    column_in(open_ - 1) = static_cast<std::uint32_t>(std::countr_zero(board.untried));
    auto path = board.path.columns;
    for (std::size_t level = open_ - 1; level-- > 0; path >>= 5) column_in(level) = path & 31;
  }

 private:
  static constexpr std::size_t kBatch = 128;

  // A row that the border leaves open, with the partial boards that wait to fill it.
  struct OpenRow {
    int row;
    std::uint32_t allowed;  // the squares that no border queen attacks
    std::size_t waiting;
    std::array<Partial, 2 * kBatch> boards;
  };

  void open_rows(const Border& border) {
    open_ = 0;
    for (int row = 0; row < n_; ++row) {
      std::uint32_t allowed = ~0U >> (32 - n_);
      bool taken = false;
      for (const Square queen : border.queens) {
        const std::uint32_t bit = 1U << queen.column;
        const int distance = std::abs(row - queen.row);
        allowed &= ~(bit | bit << distance | bit >> distance);
        taken = taken || distance == 0;
      }
      if (taken) continue;
      rows_[open_].row = row;
      rows_[open_++].allowed = allowed;
    }
  }

  // Works on this level until at most `down_to` boards wait there. Deeper levels run only on full
  // batches, which keeps the loops long.
  template <class Found>
  void drain(std::size_t level, std::size_t down_to, const Found& found) {
    if (level + 1 == open_) {
      // One column is left, so each board that got here has exactly one completion.
      found(std::span(rows_[level].boards).first(rows_[level].waiting));
      rows_[level].waiting = 0;
      return;
    }
    while (rows_[level].waiting > down_to) {
      advance(level);
      if (rows_[level + 1].waiting >= kBatch) drain(level + 1, kBatch - 1, found);
    }
  }

  // Tries one more square on each of the newest boards of this level.
  [[gnu::noinline]] void advance(std::size_t level) {
    OpenRow& from = rows_[level];
    OpenRow& to = rows_[level + 1];
    const int gap = to.row - from.row;
    const std::uint32_t allowed = to.allowed;
    Partial* const end = from.boards.data() + from.waiting;
    Partial* kept = end - std::min(from.waiting, kBatch);
    Partial* added = to.boards.data() + to.waiting;
    const auto try_a_square = [&](Partial board) __attribute__((always_inline)) {
      const std::uint32_t queen = board.untried & -board.untried;
      board.untried ^= queen;
      *kept = board;
      kept += board.untried != 0;

      const std::uint32_t columns = board.columns ^ queen;
      const std::uint32_t rising = (board.rising | queen) >> gap;
      const std::uint32_t falling = (board.falling | queen) << gap;
      const std::uint32_t free = columns & allowed & ~(rising | falling);
      *added = {columns, rising, falling, free, board.path.with(queen)};
      added += free != 0;
    };
    // Many machines make a load wait for the addresses of all earlier stores, so the loads go
    // first.
    const Partial* next = kept;
    for (; end - next >= 2; next += 2) {
      const Partial first = next[0], second = next[1];
      try_a_square(first);
      try_a_square(second);
    }
    for (; next != end; ++next) try_a_square(*next);
    from.waiting = static_cast<std::size_t>(kept - from.boards.data());
    to.waiting = static_cast<std::size_t>(added - to.boards.data());
  }

  int n_;
  std::vector<OpenRow> rows_;
  std::size_t open_ = 0;
};

}  // namespace bitmask_symmetric

#include "completions.hpp"

#include <algorithm>
#include <cstdlib>

namespace bitmask_symmetric {

Completions::Completions(int n) : n_(n), rows_(static_cast<std::size_t>(n)) {}

std::uint64_t Completions::count(const Border& border) {
  open_rows(border);
  if (open_ == 0) return 1;
  solutions_ = 0;
  const std::uint32_t all = ~0U >> (32 - n_);
  rows_[0].boards[0] = {all, 0, 0, rows_[0].allowed};
  rows_[0].waiting = rows_[0].allowed != 0 ? 1 : 0;
  for (std::size_t level = 0; level < open_; ++level) drain(level, 0);
  return solutions_;
}

void Completions::open_rows(const Border& border) {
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
void Completions::drain(std::size_t level, std::size_t down_to) {
  if (level + 1 == open_) {
    // One column is left, so each board that got here has exactly one completion.
    solutions_ += rows_[level].waiting;
    rows_[level].waiting = 0;
    return;
  }
  while (rows_[level].waiting > down_to) {
    advance(level);
    if (rows_[level + 1].waiting >= kBatch) drain(level + 1, kBatch - 1);
  }
}

// Tries one more square on each of the newest boards of this level.
void Completions::advance(std::size_t level) {
  OpenRow& from = rows_[level];
  OpenRow& to = rows_[level + 1];
  const int gap = to.row - from.row;
  const std::uint32_t allowed = to.allowed;
  Partial* const end = from.boards.data() + from.waiting;
  Partial* kept = end - std::min(from.waiting, kBatch);
  Partial* added = to.boards.data() + to.waiting;
  for (const Partial* next = kept; next != end; ++next) {
    Partial board = *next;
    const std::uint32_t queen = board.untried & -board.untried;
    board.untried ^= queen;
    *kept = board;
    kept += board.untried != 0;

    const std::uint32_t columns = board.columns ^ queen;
    const std::uint32_t rising = (board.rising | queen) >> gap;
    const std::uint32_t falling = (board.falling | queen) << gap;
    const std::uint32_t free = columns & allowed & ~(rising | falling);
    *added = {columns, rising, falling, free};
    added += free != 0;
  }
  from.waiting = static_cast<std::size_t>(kept - from.boards.data());
  to.waiting = static_cast<std::size_t>(added - to.boards.data());
}

}  // namespace bitmask_symmetric

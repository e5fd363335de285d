// What is left of a board once its constraints are applied. A completion may have thousands of
// queens placed and a dozen rows open, so a solver should work on the open lines only.
#pragma once

#include <qbench/backtracking.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace qbench {

class OpenBoard {
 public:
  // Throws Unsupported if more than `most_open_rows` rows have no queen.
  OpenBoard(const Problem& problem, std::uint32_t most_open_rows)
      : n_(problem.n()), queens_(problem.queens()), blocks_(problem.blocks()) {
    if (n_ > most_open_rows + problem.queens().size()) {
      throw Unsupported("it takes boards with up to " + std::to_string(most_open_rows) +
                        " open rows");
    }
    closed_sums_ = closed_differences_ = std::vector<bool>(diagonals());
    for (const std::uint32_t sum : problem.forbidden_sums()) closed_sums_[sum] = true;
    for (const std::uint32_t each : problem.forbidden_differences())
      closed_differences_[each] = true;
    std::vector<bool> taken_rows(n_);
    std::vector<bool> taken_columns(n_);
    for (const auto [row, column] : problem.queens()) {
      possible_ = possible_ && !taken_rows[row] && !taken_columns[column] && is_free(row, column);
      taken_rows[row] = taken_columns[column] = true;
      closed_sums_[row + column] = closed_differences_[difference(row, column)] = true;
    }
    for (std::uint32_t line = 0; line < n_; ++line) {
      if (!taken_rows[line]) rows_.push_back(line);
      if (!taken_columns[line]) columns_.push_back(line);
    }
  }

  // False if the placed queens already break a rule. Otherwise as many columns as rows are open.
  bool possible() const { return possible_; }

  std::uint32_t n() const { return n_; }
  std::span<const qbench_square> queens() const { return queens_; }
  const std::vector<std::uint32_t>& rows() const { return rows_; }
  const std::vector<std::uint32_t>& columns() const { return columns_; }

  // Of each kind. A square's are numbered row + column and difference(row, column).
  std::size_t diagonals() const { return 2 * std::size_t{n_} - 1; }
  std::uint32_t difference(std::uint32_t row, std::uint32_t column) const {
    return row + (n_ - 1 - column);
  }

  // Whether a queen may stand where this open row and column meet.
  bool is_free(std::uint32_t row, std::uint32_t column) const {
    const auto order = [](qbench_square square) {
      return std::uint64_t{square.row} << 32 | square.column;
    };
    return !closed_sums_[row + column] && !closed_differences_[difference(row, column)] &&
           !std::ranges::binary_search(blocks_, order({row, column}), {}, order);
  }

 private:
  std::uint32_t n_;
  std::span<const qbench_square> queens_, blocks_;
  std::vector<bool> closed_sums_, closed_differences_;
  std::vector<std::uint32_t> rows_, columns_;
  bool possible_ = true;
};

inline void write_placed_queens(const Problem& problem, Columns columns) {
  for (const auto [row, column] : problem.queens()) columns[row] = column;
}

// Like backtracker(), for a search that takes every kind of constraint. It is made as
// `Search<Goal>(board, goal)`, and only for a board that is possible.
template <template <class> class Search, std::uint32_t kMostOpenRows>
Solver completer(const char* name, const char* description) {
  const auto search = []<class Goal>(const Problem& problem, Goal& goal) {
    const OpenBoard board(problem, kMostOpenRows);
    if constexpr (std::is_base_of_v<FindFirst, Goal>) write_placed_queens(problem, goal.columns);
    return board.possible() && Search<Goal>(board, goal).run();
  };
  return detail::with_tasks<decltype(search)>({.name = name,
                                               .description = description,
                                               .takes_queens = true,
                                               .takes_blocks = true,
                                               .takes_diagonals = true});
}

}  // namespace qbench

#include "model/board.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace qb {
namespace {

bool attack(const Square& upper, const Square& lower) {
  const std::uint32_t rows = lower.row - upper.row;
  return upper.column == lower.column || upper.column + rows == lower.column ||
         lower.column + rows == upper.column;
}

std::optional<std::string> forbidden(const Problem& problem, Square queen) {
  const Constraints& constraints = *problem.constraints;
  if (std::ranges::binary_search(constraints.blocks, queen))
    return fmt::format("the queen at {} is on a blocked square", describe(queen));
  if (std::ranges::binary_search(constraints.sums, queen.row + queen.column) ||
      std::ranges::binary_search(constraints.differences,
                                 queen.row + (problem.n - 1 - queen.column))) {
    return fmt::format("the queen at {} is on an excluded diagonal", describe(queen));
  }
  return std::nullopt;
}

// Two queens on one line, where `line` numbers the lines of one direction.
template <class Line>
std::optional<std::string> pair_along(std::vector<Square> queens, const char* direction,
                                      const Line& line) {
  std::ranges::stable_sort(queens, {}, line);
  const auto pair = std::ranges::adjacent_find(queens, {}, line);
  if (pair == queens.end()) return std::nullopt;
  return fmt::format("the placed queens at {} and {} attack each other along a {}",
                     describe(pair[0]), describe(pair[1]), direction);
}

// BoardChecker is made for boards of any size, and is too slow to set up for millions of small
// ones.
bool is_small_solution(std::span<const std::uint32_t> columns) {
  if (columns.size() > 32) return false;
  std::uint64_t taken = 0;
  std::uint64_t rising = 0;
  std::uint64_t falling = 0;
  for (const std::uint32_t column : columns) {
    if (column >= columns.size()) return false;
    const std::uint64_t queen = std::uint64_t{1} << column;
    if (((taken | rising | falling) & queen) != 0) return false;
    taken |= queen;
    rising = (rising | queen) << 1;
    falling = (falling | queen) >> 1;
  }
  return true;
}

}  // namespace

bool BoardChecker::Lines::claim(std::uint32_t line) {
  std::unique_ptr<Page>& page = pages_[line / kPageBits];
  if (!page) page = std::make_unique<Page>();
  std::uint64_t& word = (*page)[line % kPageBits / 64];
  const std::uint64_t bit = std::uint64_t{1} << (line % 64);
  const bool was_free = (word & bit) == 0;
  word |= bit;
  return was_free;
}

BoardChecker::BoardChecker() : columns_(kMaxN), sums_(2 * kMaxN), differences_(2 * kMaxN) {}

void BoardChecker::add(std::uint32_t column) {
  const std::uint32_t row = rows_++;
  if (column > rightmost_.column) rightmost_ = {row, column};
  if (invalid_) return;
  invalid_ = column >= kMaxN || !columns_.claim(column) || !sums_.claim(row + column) ||
             !differences_.claim(kMaxN + row - column);
  attacked_ = {row, column};
}

std::optional<Conflict> BoardChecker::finish(
    const std::function<std::uint32_t(std::uint32_t)>& column_of) const {
  if (rows_ > 0 && rightmost_.column >= rows_) return Conflict{rightmost_, std::nullopt};
  if (!invalid_) return std::nullopt;
  Square attacker{0, column_of(0)};
  while (!attack(attacker, attacked_)) attacker = {attacker.row + 1, column_of(attacker.row + 1)};
  return Conflict{attacked_, attacker};
}

std::optional<Conflict> find_conflict(std::span<const std::uint32_t> columns) {
  BoardChecker checker;
  for (const std::uint32_t column : columns) checker.add(column);
  return checker.finish([&](std::uint32_t row) { return columns[row]; });
}

std::string describe(const Conflict& conflict, std::uint32_t n) {
  const Square& queen = conflict.queen;
  if (conflict.attacker) {
    return fmt::format("the queens at {} and {} attack each other along a {}",
                       describe(*conflict.attacker), describe(queen),
                       conflict.attacker->column == queen.column ? "column" : "diagonal");
  }
  if (queen.column == kUnsetColumn) return fmt::format("row {} was given no queen", queen.row + 1);
  if (queen.column == kCrowdedRow)
    return fmt::format("row {} has more than one queen", queen.row + 1);
  if (queen.column == kFarColumn) {
    return fmt::format("the queen in row {} is far off the board; columns run from 1 to {}",
                       queen.row + 1, n);
  }
  return fmt::format(
      "the queen at {} is off the board; {} run from 1 to {}", describe(queen),
      queen.column + 1 == 0 ? "the columns look 0-based, but in text they" : "columns", n);
}

std::optional<std::string> violation_by(const Problem& problem, Square queen) {
  if (!problem.constraints) return std::nullopt;
  for (const Square& placed :
       std::ranges::equal_range(problem.constraints->queens, queen.row, {}, &Square::row)) {
    if (placed != queen) return fmt::format("the placed queen at {} is missing", describe(placed));
  }
  return forbidden(problem, queen);
}

bool is_forbidden(const Problem& problem, Square square) {
  return problem.constraints && forbidden(problem, square);
}

std::optional<std::string> why_impossible(const Problem& problem) {
  if (!problem.constraints) return std::nullopt;
  const std::vector<Square>& queens = problem.constraints->queens;
  std::optional<std::string> reason = pair_along(queens, "row", &Square::row);
  if (!reason) reason = pair_along(queens, "column", &Square::column);
  if (!reason)
    reason = pair_along(queens, "diagonal", [](Square each) { return each.row + each.column; });
  if (!reason)
    reason = pair_along(queens, "diagonal", [](Square each) { return each.row - each.column; });
  for (auto queen = queens.begin(); !reason && queen != queens.end(); ++queen)
    reason = forbidden(problem, *queen);
  return reason ? std::optional("there is no solution, since " + *reason) : std::nullopt;
}

std::optional<std::string> why_invalid(const Problem& problem,
                                       std::span<const std::uint32_t> columns) {
  if (!is_small_solution(columns)) {
    if (const auto conflict = find_conflict(columns)) return describe(*conflict, problem.n);
  }
  for (std::uint32_t row = 0; problem.constraints && row < problem.n; ++row) {
    if (auto violation = violation_by(problem, {row, columns[row]})) return violation;
  }
  return std::nullopt;
}

bool is_canonical(std::span<const std::uint32_t> columns) {
  const auto last = static_cast<std::uint32_t>(columns.size() - 1);
  std::vector<std::uint32_t> image(columns.size());
  for (unsigned symmetry = 1; symmetry < 8; ++symmetry) {
    for (std::uint32_t row = 0; row <= last; ++row) {
      Square queen{(symmetry & 1) != 0 ? last - row : row,
                   (symmetry & 2) != 0 ? last - columns[row] : columns[row]};
      if ((symmetry & 4) != 0) std::swap(queen.row, queen.column);
      image[queen.row] = queen.column;
    }
    if (std::ranges::lexicographical_compare(image, columns)) return false;
  }
  return true;
}

void BoardList::add(std::span<const std::uint32_t> columns) {
  if (++size_ == 1) example_.assign(columns.begin(), columns.end());
  if (error_) {  // only the tally matters now
    if (is_small_solution(columns)) ++valid_;
  } else if (const auto reason = why_invalid(problem_, columns)) {
    error_ = size_ == 1 ? *reason : fmt::format("in board {}, {}", size_, *reason);
    example_.assign(columns.begin(), columns.end());
  } else {
    ++valid_;
    if (problem_.n > kMaxEnumerateN) return;
    std::uint64_t& packed = packed_.emplace_back();
    for (const std::uint32_t column : columns) packed = packed << 4 | column;
  }
}

std::optional<std::string> BoardList::error() {
  if (error_) return error_;
  std::ranges::sort(packed_);
  const auto twin = std::ranges::adjacent_find(packed_);
  if (twin == packed_.end()) return std::nullopt;
  std::string columns;
  for (std::uint32_t row = problem_.n; row-- > 0;)
    columns += fmt::format(" {}", (*twin >> 4 * row & 15) + 1);
  return fmt::format("the board with the columns{} is repeated", columns);
}

}  // namespace qb

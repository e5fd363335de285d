#include "model/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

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
std::optional<std::string> pair_along(std::vector<Square> queens, const char* direction,
                                      std::uint32_t (*line)(Square)) {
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
  // A sum has fewer set bits than terms if any two of them were the same bit.
  for (const std::uint32_t column : columns) {
    if (column >= columns.size()) return false;
    const std::uint64_t queen = std::uint64_t{1} << column;
    taken += queen;
    rising = 2 * rising + queen;
    falling = std::rotr(falling, 1) | queen;
  }
  const auto n = static_cast<int>(columns.size());
  return taken + 1 == std::uint64_t{1} << n &&
         std::popcount(rising) + std::popcount(falling) == 2 * n;
}

// Few enough boards share one for a table of them to stay in the cache.
constexpr std::size_t kBuckets = 256;

std::optional<std::uint64_t> repeated_in(const std::vector<std::uint64_t>& boards) {
  constexpr std::uint64_t kNoBoard = ~std::uint64_t{0};
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  if (boards.size() < 2) return std::nullopt;
  std::vector<std::uint64_t> table(std::bit_ceil(3 * boards.size()), kNoBoard);
  const int shift = std::countl_zero(table.size()) + 1;
  for (const std::uint64_t board : boards) {
    std::size_t slot = board * kGoldenRatio >> shift;
    for (; table[slot] != kNoBoard; slot = (slot + 1) & (table.size() - 1)) {
      if (table[slot] == board) return board;
    }
    table[slot] = board;
  }
  return std::nullopt;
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
  std::optional<std::string> reason =
      pair_along(queens, "row", [](Square each) { return each.row; });
  if (!reason) reason = pair_along(queens, "column", [](Square each) { return each.column; });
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
  thread_local std::vector<std::uint32_t> rows;  // of each column's queen
  rows.resize(columns.size());
  for (std::uint32_t row = 0; row <= last; ++row) rows[columns[row]] = row;
  for (unsigned symmetry = 1; symmetry < 8; ++symmetry) {
    const std::span<const std::uint32_t> source = (symmetry & 4) != 0 ? rows : columns;
    const auto image = [&](std::uint32_t row) {
      const std::uint32_t column = source[(symmetry & 2) != 0 ? last - row : row];
      return (symmetry & 1) != 0 ? last - column : column;
    };
    std::uint32_t row = 0;
    while (row < last && image(row) == columns[row]) ++row;
    if (image(row) < columns[row]) return false;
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
    std::uint64_t packed = 0;
    for (const std::uint32_t column : columns) packed = packed << 4 | column;
    packed_.resize(kBuckets);
    packed_[packed % kBuckets].push_back(packed);
  }
}

std::optional<std::string> BoardList::error() {
  if (error_) return error_;
  std::optional<std::uint64_t> twin;
  for (const std::vector<std::uint64_t>& bucket : packed_) twin = twin ? twin : repeated_in(bucket);
  if (!twin) return std::nullopt;
  std::string columns;
  for (std::uint32_t row = problem_.n; row-- > 0;)
    columns += fmt::format(" {}", (*twin >> 4 * row & 15) + 1);
  return fmt::format("the board with the columns{} is repeated", columns);
}

}  // namespace qb

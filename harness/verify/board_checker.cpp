#include "verify/board_checker.hpp"

#include <fmt/format.h>

#include "model/answer.hpp"
#include "model/problem.hpp"

namespace qb {
namespace {

bool attack(const Square& upper, const Square& lower) {
  const std::uint32_t rows = lower.row - upper.row;
  return upper.column == lower.column || upper.column + rows == lower.column ||
         lower.column + rows == upper.column;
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

BoardChecker::BoardChecker()
    : columns_(kLargestN), sums_(2 * kLargestN), differences_(2 * kLargestN) {}

void BoardChecker::add(std::uint32_t column) {
  const std::uint32_t row = rows_++;
  if (column > rightmost_.column) rightmost_ = {row, column};
  if (invalid_) return;
  invalid_ = column >= kLargestN || !columns_.claim(column) || !sums_.claim(row + column) ||
             !differences_.claim(kLargestN + row - column);
  attacked_ = {row, column};
}

std::optional<Flaw> BoardChecker::finish(
    const std::function<std::uint32_t(std::uint32_t)>& column_of) const {
  if (rows_ > 0 && rightmost_.column >= rows_) return Flaw{rightmost_, std::nullopt};
  if (!invalid_) return std::nullopt;
  Square attacker{0, column_of(0)};
  while (!attack(attacker, attacked_)) attacker = {attacker.row + 1, column_of(attacker.row + 1)};
  return Flaw{attacked_, attacker};
}

std::optional<Flaw> find_flaw(std::span<const std::uint32_t> columns) {
  BoardChecker checker;
  for (const std::uint32_t column : columns) checker.add(column);
  return checker.finish([&](std::uint32_t row) { return columns[row]; });
}

std::string describe(const Flaw& flaw, std::uint32_t n) {
  const Square& queen = flaw.queen;
  if (flaw.attacker) {
    return fmt::format("the queens at {} and {} attack each other along a {}",
                       describe(*flaw.attacker), describe(queen),
                       flaw.attacker->column == queen.column ? "column" : "diagonal");
  }
  if (queen.column == kUnsetColumn) return fmt::format("row {} was given no queen", queen.row + 1);
  if (queen.column == kFarColumn) {
    return fmt::format("the queen in row {} is far off the board; columns run from 1 to {}",
                       queen.row + 1, n);
  }
  return fmt::format(
      "the queen at {} is off the board; {} run from 1 to {}", describe(queen),
      queen.column + 1 == 0 ? "the columns look 0-based, but in text they" : "columns", n);
}

}  // namespace qb

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace qb {

// Rows and columns count from 0.
struct Square {
  std::uint32_t row = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Square&) const = default;
};

// With rows and columns from 1, as in all text.
std::string describe(const Square& square);

// What a board has on it beforehand. Each list is in rising order, without repeats.
struct Constraints {
  std::vector<Square> queens = {};
  std::vector<Square> blocks = {};
  std::vector<std::uint32_t> sums = {};         // forbidden values of row + column
  std::vector<std::uint32_t> differences = {};  // forbidden values of row - column + n - 1

  bool has_diagonals() const { return !sums.empty() || !differences.empty(); }
  bool has_two_queens_in_a_row() const;
};

std::string to_bytes(const Constraints& constraints);
Constraints constraints_from(std::string_view bytes);

}  // namespace qb

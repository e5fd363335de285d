#include "spread.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace fewest_options {
namespace {

using Number = double;

template <class Key>
std::vector<Number> distinct(std::span<const qbench_square> squares, const Key& key) {
  std::vector<std::int64_t> values;
  for (const auto [row, column] : squares)
    values.push_back(key(std::int64_t{row}, std::int64_t{column}));
  std::ranges::sort(values);
  return {values.begin(), std::unique(values.begin(), values.end())};
}

Number mean_of(const std::vector<Number>& values) {
  return std::accumulate(values.begin(), values.end(), Number{0}) /
         static_cast<Number>(values.size());
}

// The least sum of squared distances from `centre` that `count` of the values have.
Number least_spread(std::vector<Number> values, Number centre, std::size_t count) {
  for (Number& value : values) value = (value - centre) * (value - centre);
  std::ranges::sort(values);
  return std::accumulate(values.data(), values.data() + count, Number{0});
}

}  // namespace

bool diagonals_lie_too_far_out(std::span<const qbench_square> free) {
  const auto rows = distinct(free, [](auto row, auto) { return row; });
  const auto columns = distinct(free, [](auto, auto column) { return column; });
  const auto sums = distinct(free, [](auto row, auto column) { return row + column; });
  const auto differences = distinct(free, [](auto row, auto column) { return row - column; });
  const std::size_t queens = rows.size();
  if (columns.size() != queens || sums.size() < queens || differences.size() < queens) return true;
  if (queens == 0) return false;
  // The bound is sharpest from the mean square.
  const Number row = mean_of(rows);
  const Number column = mean_of(columns);
  const Number spread =
      2 * (least_spread(rows, row, queens) + least_spread(columns, column, queens));
  constexpr Number kRounding = 1e-6;
  return least_spread(sums, row + column, queens) +
             least_spread(differences, row - column, queens) >
         spread * (1 + kRounding) + kRounding;
}

}  // namespace fewest_options

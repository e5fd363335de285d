#include "model/constraints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace qb {
namespace {

template <class Value>
void put(const std::vector<Value>& values, std::string& bytes) {
  const std::uint64_t size = values.size();
  bytes.append(reinterpret_cast<const char*>(&size), sizeof(size));
  if (size > 0) bytes.append(reinterpret_cast<const char*>(values.data()), size * sizeof(Value));
}

template <class Value>
std::vector<Value> take(std::string_view& bytes) {
  std::uint64_t size = 0;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&size), sizeof(size)));
  std::vector<Value> values(size);
  if (size > 0)
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), size * sizeof(Value)));
  return values;
}

}  // namespace

std::string describe(const Square& square) {
  return fmt::format("row {}, column {}", square.row + 1, square.column + 1);
}

bool Constraints::has_two_queens_in_a_row() const {
  return std::ranges::adjacent_find(queens, {}, &Square::row) != queens.end();
}

std::string to_bytes(const Constraints& constraints) {
  std::string bytes;
  put(constraints.queens, bytes);
  put(constraints.blocks, bytes);
  put(constraints.sums, bytes);
  put(constraints.differences, bytes);
  return bytes;
}

Constraints constraints_from(std::string_view bytes) {
  return {take<Square>(bytes), take<Square>(bytes), take<std::uint32_t>(bytes),
          take<std::uint32_t>(bytes)};
}

}  // namespace qb

#include "report/document.hpp"

namespace qb {

std::vector<Table> split_table(const Table& table, const std::vector<std::size_t>& widths,
                               std::size_t room) {
  std::vector<Table> parts;
  const auto append = [&](std::size_t column) {
    parts.back().columns.push_back(table.columns[column]);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      parts.back().rows[row].push_back(table.rows[row][column]);
    }
  };
  std::size_t used = 0;
  for (std::size_t column = 1; column < table.columns.size(); ++column) {
    if (parts.empty() || used + widths[column] > room) {
      parts.push_back({{}, std::vector<std::vector<Cell>>(table.rows.size())});
      append(0);
      used = widths[0];
    }
    append(column);
    used += widths[column];
  }
  return parts;
}

}  // namespace qb

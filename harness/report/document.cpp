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
  for (std::size_t column = table.key_columns; column < table.columns.size(); ++column) {
    if (parts.empty() || used + widths[column] > room) {
      parts.push_back({{}, std::vector<std::vector<Cell>>(table.rows.size())});
      used = 0;
      for (std::size_t key = 0; key < table.key_columns; ++key) {
        append(key);
        used += widths[key];
      }
    }
    append(column);
    used += widths[column];
  }
  return parts;
}

}  // namespace qb

#include "instance/spreadsheet.hpp"

#include <algorithm>

#include "text/error.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

constexpr std::size_t kMostCells = 1 << 14;

}  // namespace

void for_each_row(std::string_view text, char separator, const std::string& file,
                  const std::function<void(const SheetRow&)>& visit) {
  std::uint64_t line = 1;
  SheetRow row{line};
  std::string cell;
  bool quoted = false;
  for (std::size_t index = 0; index <= text.size(); ++index) {
    const char letter = index < text.size() ? text[index] : '\n';
    line += letter == '\n' ? 1 : 0;
    if (quoted && text.substr(index).starts_with("\"\"")) {
      cell += text[index++];
    } else if (letter == '"' && (quoted || trim(cell).empty())) {
      quoted = !quoted;
    } else if (quoted || (letter != separator && letter != '\n')) {
      cell += letter;
    } else {
      if (row.cells.size() < kMostCells) row.cells.emplace_back(trim(cell));
      cell.clear();
      if (letter != '\n') continue;
      if (!std::ranges::all_of(row.cells, &std::string::empty)) visit(row);
      row = {line};
    }
  }
  if (quoted)
    throw UserError("{}:{}: a quote is never closed; end the cell with \"", file, row.line);
}

}  // namespace qb

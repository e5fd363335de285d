#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace qb {

struct SheetRow {
  std::uint64_t line = 0;
  std::vector<std::string> cells = {};  // trimmed
};

// Hands each row of CSV text that is not blank to `visit`. Throws a UserError for an open quote.
void for_each_row(std::string_view text, char separator, const std::string& file,
                  const std::function<void(const SheetRow&)>& visit);

}  // namespace qb

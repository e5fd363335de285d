// How each solver of a benchmark scales. A table is empty where it would say nothing.
#pragma once

#include <optional>

#include "analysis/grid.hpp"
#include "report/document.hpp"

namespace qb {

std::optional<Table> growth_table(const Grid& grid);
std::optional<Table> thread_table(const Grid& grid);

}  // namespace qb

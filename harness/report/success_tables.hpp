// How often each solver succeeds, over instances and over seeds. No failure is dropped.
#pragma once

#include <optional>

#include "analysis/grid.hpp"
#include "report/document.hpp"

namespace qb {

std::optional<Table> instance_table(const Grid& grid);
std::optional<Table> seed_table(const Grid& grid);

}  // namespace qb

// The tables of a benchmark. One has no rows where it would say nothing.
#pragma once

#include "analysis/grid.hpp"
#include "document/document.hpp"

namespace qb {

// Its time with any uncertainty about it, or why it has none.
// `seconds` takes the place of its median.
Cell time_cell(const Result& result, std::optional<double> seconds = {});

// "1.020 (0.990–1.0504)", with the digits that a verdict against `limit` needs.
Cell ratio_cell(const Estimate& ratio, double limit);

Table time_table(const Grid& grid);
Table speed_up_table(const Grid& grid);
Table node_table(const Grid& grid);
Table instruction_table(const Grid& grid);
Table growth_table(const Grid& grid);
Table thread_table(std::span<const GridRow> rows, double alpha);
Table instance_table(const Grid& grid);
Table seed_table(const Grid& grid);

// Empty if the solver has no such counter.
Cell counter_cell(const Result& result, const std::string& name);

// A row for each case that has counters.
Table counter_table(const Grid& grid);

}  // namespace qb

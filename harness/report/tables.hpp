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

// "2.1× faster ±3%", or "tied" or "unclear" in place of a factor that may be noise.
Cell comparison_cell(const Estimate& time_ratio, Relation relation);

// What the marks in its cells mean. Empty if it has none.
std::string legend_of(const Table& table);

// Whether growth is in the leaderboard. A search for one board is too erratic for that.
inline bool ranks_growth(const Grid& grid) { return grid.benchmark->task != Task::kFind; }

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

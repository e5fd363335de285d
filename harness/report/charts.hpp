// The charts of one benchmark.
#pragma once

#include <string_view>

#include "analysis/grid.hpp"
#include "report/document.hpp"

namespace qb {

constexpr std::string_view kChartFolder = "charts";

bool is_chart_name(const std::string& file_name);

// Each adds nothing where there is nothing to draw. `number` tells the benchmarks' files apart.
void add_time_chart(Document& document, const Grid& grid, std::size_t number);
void add_solved_chart(Document& document, const Grid& grid, std::size_t number);
void add_speed_up_chart(Document& document, const Grid& grid, std::size_t number);

}  // namespace qb

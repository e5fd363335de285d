// The charts of a benchmark, and pictures of boards.
#pragma once

#include "analysis/grid.hpp"
#include "document/document.hpp"
#include "document/plot.hpp"

namespace qb {

constexpr std::string_view kChartFolder = "charts";

bool is_chart_name(const std::string& file_name);

// Each adds nothing where there is nothing to draw. `number` tells the benchmarks' files apart.
void add_time_chart(Document& document, const Grid& grid, std::size_t number);
void add_solved_chart(Document& document, const Grid& grid, std::size_t number);
void add_speed_up_chart(Document& document, const Grid& grid, std::size_t number);
void add_thread_chart(Document& document, const Grid& grid, std::size_t number);

// `name` is for its file.
Figure chart_figure(const Plot& plot, const std::string& name);

std::string whole_label(double value);

// The board of a result whose outcome has one, with any two queens that attack each other marked.
Figure board_figure(const Result& result);

}  // namespace qb

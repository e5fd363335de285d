// The charts of a benchmark.
#pragma once

#include "analysis/grid.hpp"
#include "document/document.hpp"
#include "document/plot.hpp"

namespace qb {

constexpr std::string_view kChartFolder = "charts";

bool is_chart_name(const std::string& file_name);

// Each adds nothing where there is nothing to draw. `number` tells the benchmarks' files apart.
void add_main_chart(Document& document, const Grid& grid, std::size_t number);
void add_thread_chart(Document& document, const Grid& grid, std::size_t number);

// `name` is for its file.
Figure chart_figure(const Plot& plot, const std::string& name);

std::string whole_label(double value);

}  // namespace qb

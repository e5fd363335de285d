#include "report/charts.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "report/plot.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

std::string whole_label(double value) {
  return value < 1e7 ? grouped(static_cast<std::uint64_t>(std::llround(value)))
                     : fmt::format("{:g}M", value / 1e6);
}

std::string factor_label(double value) {
  return (value >= 1000 && value < 1e5 ? whole_label(value) : fmt::format("{:.3g}", value)) + "×";
}

Axis size_axis(const Grid& grid) {
  const std::uint32_t largest = grid.rows.back().board->problem.n;
  return {"N", largest > 100 && largest / 10 > grid.rows.front().board->problem.n, whole_label};
}

using LineMaker = std::function<void(std::size_t series, PlotLine& line)>;

void add_chart(Document& document, const Grid& grid, Plot plot, const std::string& name,
               const LineMaker& fill) {
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    PlotLine line{grid.series[series].title, grid.series[series].number};
    fill(series, line);
    if (!line.points.empty() || !line.timeouts.empty()) plot.lines.push_back(std::move(line));
  }
  if (std::ranges::all_of(plot.lines, [](const PlotLine& line) { return line.points.empty(); }))
    return;
  if (plot.lines.size() > kMostLines) {
    plot.title += fmt::format(" (the first {} of {} solvers)", kMostLines, plot.lines.size());
    plot.lines.resize(kMostLines);
  }
  if (std::ranges::max(plot.lines, {}, &PlotLine::look).look >= kMostLines) {
    for (std::size_t look = 0; look < plot.lines.size(); ++look) plot.lines[look].look = look;
  }
  document.add(
      Figure{plot.title, to_svg(plot), fmt::format("{}/chart-{}.svg", kChartFolder, name)});
}

}  // namespace

bool is_chart_name(const std::string& file_name) {
  return fnmatch("chart-+([0-9])-@(time|solved|speed-up).svg", file_name.c_str(), FNM_EXTMATCH) ==
         0;
}

void add_time_chart(Document& document, const Grid& grid, std::size_t number) {
  const double timeout = grid.benchmark->settings.timeout;
  const Plot plot{grid.benchmark->name + ": time of one call",
                  size_axis(grid),
                  {"median, with its 95% interval", true, readable_limit}};
  add_chart(document, grid, plot, fmt::format("{}-time", number),
            [&](std::size_t series, PlotLine& line) {
              for (const GridRow& row : grid.rows) {
                const Result* result = row.cells[series].shown_time();
                const double n = row.board->problem.n;
                if (result != nullptr)
                  line.points.push_back({n, result->timing->median_ns.times(1e-9)});
                if (row.cells[series].typical().has(Status::kTimeout))
                  line.timeouts.push_back({n, {timeout}});
              }
            });
}

void add_solved_chart(Document& document, const Grid& grid, std::size_t number) {
  const Plot plot{grid.benchmark->name + ": instances solved within a time",
                  {"time allowed for each instance", true, readable_limit},
                  {"instances solved", false, whole_label},
                  {},
                  static_cast<double>(grid.rows.size()),
                  "all instances"};
  add_chart(document, grid, plot, fmt::format("{}-solved", number),
            [&](std::size_t series, PlotLine& line) {
              line.steps = true;
              for (const double seconds : solved_times(grid, series))
                line.points.push_back({seconds, {static_cast<double>(line.points.size() + 1)}});
            });
}

void add_speed_up_chart(Document& document, const Grid& grid, std::size_t number) {
  const std::string& baseline = grid.benchmark->baseline;
  const Plot plot{grid.benchmark->name + ": speed-up over " + baseline,
                  size_axis(grid),
                  {"times as fast, with its 95% interval", true, factor_label},
                  {},
                  1,
                  baseline};
  add_chart(
      document, grid, plot, fmt::format("{}-speed-up", number),
      [&](std::size_t series, PlotLine& line) {
        for (const GridRow& row : grid.rows) {
          const Result* result = row.cells[series].shown_time();
          if (result == nullptr || !result->speed_up) continue;
          line.points.push_back({static_cast<double>(row.board->problem.n), *result->speed_up});
        }
      });
}

}  // namespace qb

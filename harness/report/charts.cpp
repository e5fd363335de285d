#include "report/charts.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>
#include <set>

#include "document/bars.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

constexpr const char* kTimeAxis = "median time, with its 95% interval";

std::string chart_file(const std::string& name) {
  return fmt::format("{}/chart-{}.svg", kChartFolder, name);
}

std::string number_label(double value) {
  const double size = std::abs(value);
  return (value < 0 ? "-" : "") + (size == std::round(size)
                                       ? whole_label(size)
                                       : without_trailing_zeros(fmt::format("{:.12f}", size)));
}

std::string factor_label(double value) { return without_trailing_zeros(three_digits(value)) + "×"; }

// With too many lines, the first ones stay.
void add_plot(Document& document, Plot plot, const std::string& name) {
  std::erase_if(plot.lines,
                [](const PlotLine& line) { return line.points.empty() && line.timeouts.empty(); });
  if (std::ranges::all_of(plot.lines, [](const PlotLine& line) { return line.points.empty(); }))
    return;
  if (plot.lines.size() > kMaxLines) {
    plot.title += fmt::format(" (the fastest {} of {})", kMaxLines, plot.lines.size());
    plot.lines.resize(kMaxLines);
  }
  if (std::ranges::max(plot.lines, {}, &PlotLine::style).style >= kMaxLines) {
    for (std::size_t style = 0; style < plot.lines.size(); ++style) plot.lines[style].style = style;
  }
  document.add(chart_figure(plot, name));
}

// As in the tables.
Estimate seconds_of(const GridCell& cell) {
  const Estimate& median = cell.pool->timing->median_ns;
  return median.times(cell.seconds.value_or(cell.pool->seconds()) / median.value);
}

void add_point(PlotLine& line, double x, const GridCell& cell) {
  if (cell.ranked() != nullptr) line.points.push_back({x, seconds_of(cell)});
  if (cell.pool->has(Status::kTimeout)) line.timeouts.push_back({x, {cell.pool->limits().timeout}});
}

// One for each solver without an error, in the order of the leaderboard.
std::vector<PlotLine> lines_of(
    const Grid& grid, const std::function<void(std::size_t series, PlotLine& line)>& fill) {
  std::vector<PlotLine> lines;
  for (const Place& place : grid.leaderboard) {
    const Series& series = grid.series[place.series];
    if (series.error == nullptr)
      fill(place.series, lines.emplace_back(PlotLine{title_of(*series.planned), series.number}));
  }
  return lines;
}

Plot time_against_size(const Grid& grid) {
  return {grid.benchmark->name + ": time of one call",
          {"N", false, whole_label, true},
          {kTimeAxis, true, readable_limit},
          lines_of(grid, [&](std::size_t series, PlotLine& line) {
            for (const GridRow& row : grid.rows)
              add_point(line, row.board->problem.n, row.cells[series]);
          })};
}

Plot instances_against_time(const Grid& grid) {
  const auto fill = [&](std::size_t series, PlotLine& line) {
    line.steps = true;
    for (const GridRow& row : grid.rows) {
      if (const Result* result = row.cells[series].ranked())
        line.points.push_back(
            {result->seconds(), {}, "solved within " + readable_time(result->seconds())});
    }
    std::ranges::sort(line.points, {}, &PlotPoint::x);
    for (double solved = 0; PlotPoint & point : line.points) point.y.value = ++solved;
  };
  return {grid.benchmark->name + ": boards solved within a time",
          {"time allowed for each board", true, readable_limit},
          {"boards solved", false, whole_label},
          lines_of(grid, fill),
          static_cast<double>(grid.rows.size()),
          "all boards"};
}

std::optional<double> swept_value(const Case& each, const std::string& parameter) {
  const auto found = each.problem.parameters.find(parameter);
  if (each.sweep.empty() || found == each.problem.parameters.end()) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(found->second.c_str(), &end);
  return *end == 0 && !found->second.empty() && std::isfinite(value) ? std::optional(value)
                                                                     : std::nullopt;
}

// The numeric parameter with the most values, if that has more than two bars would show.
std::optional<std::string> swept_parameter(const Grid& grid) {
  std::map<std::string, std::set<double>> values;
  for (const Series& series : grid.series) {
    for (const auto& [name, text] : series.planned->problem.parameters) {
      if (const auto value = swept_value(*series.planned, name)) values[name].insert(*value);
    }
  }
  const auto most =
      std::ranges::max_element(values, {}, [](const auto& each) { return each.second.size(); });
  return most != values.end() && most->second.size() > 2 ? std::optional(most->first)
                                                         : std::nullopt;
}

std::string title_without(const std::string& parameter, const Case& each) {
  std::vector<std::string> words = split(title_of(each), ' ');
  std::erase_if(words, [&](const std::string& word) {
    return canonical(word).starts_with(canonical(parameter) + "=");
  });
  return join(words, " ");
}

// A solver without the parameter is a level line.
Plot time_against(const std::string& parameter, const Grid& grid) {
  Plot plot{fmt::format("{}: time of one call at {}", grid.benchmark->name,
                        describe_board(*grid.shared_row->board)),
            {parameter, false, number_label, true},
            {kTimeAxis, true, readable_limit}};
  std::set<double> values;
  for (const Series& series : grid.series) {
    if (const auto value = swept_value(*series.planned, parameter)) values.insert(*value);
  }
  for (const Place& place : grid.leaderboard) {
    const Series& series = grid.series[place.series];
    if (series.error != nullptr) continue;
    const auto value = swept_value(*series.planned, parameter);
    const std::string name =
        value ? title_without(parameter, *series.planned) : title_of(*series.planned);
    auto line = std::ranges::find(plot.lines, name, &PlotLine::name);
    if (line == plot.lines.end()) line = plot.lines.insert(line, {name, plot.lines.size()});
    for (const double x : value ? std::set{*value} : std::set{*values.begin(), *values.rbegin()})
      add_point(*line, x, grid.shared_row->cells[place.series]);
    std::ranges::sort(line->points, {}, &PlotPoint::x);
  }
  return plot;
}

// The times are those of the leaderboard.
void add_bars(Document& document, const Grid& grid, const std::string& name) {
  BarChart chart{fmt::format("{}: time of one call at {}", grid.benchmark->name,
                             describe_board(*grid.rows.front().board)),
                 kTimeAxis, readable_limit};
  if (!grid.leaderboard.front().behind) return;
  for (const Place& place :
       std::span(grid.leaderboard).first(std::min(grid.leaderboard.size(), kMaxLines))) {
    const Series& series = grid.series[place.series];
    const Result& result = *place.result;
    Bar& bar = chart.bars.emplace_back(Bar{title_of(*series.planned), series.number});
    bar.text = result.exclusion ? words_for(*result.exclusion).label : state_of(result);
    if (!place.behind) continue;
    bar.value = seconds_of(grid.rows.front().cells[place.series]);
    bar.text = readable_time(bar.value->value) +
               (bar.value->interval ? " " + margin_of(*bar.value, readable_time) : "");
  }
  if (grid.leaderboard.size() > kMaxLines)
    chart.title += fmt::format(" (the fastest {} of {})", kMaxLines, grid.leaderboard.size());
  document.add(Figure{chart.title, to_svg(chart), chart_file(name), to_html(chart)});
}

}  // namespace

std::string whole_label(double value) {
  if (value < 1e7 || std::fmod(value, 1e6) != 0)
    return grouped(static_cast<std::uint64_t>(std::llround(value)));
  return whole_label(value / 1e6) + "M";
}

Figure chart_figure(const Plot& plot, const std::string& name) {
  return {plot.title, to_svg(plot), chart_file(name), to_html(plot, "chart-" + name)};
}

bool is_chart_name(const std::string& file_name) {
  return fnmatch("chart-+([0-9])-@(time|solved|speed-up|threads|history).svg", file_name.c_str(),
                 FNM_EXTMATCH) == 0;
}

void add_main_chart(Document& document, const Grid& grid, std::size_t number) {
  const std::string name = fmt::format("{}-time", number);
  if (grid.has_instances() && grid.rows.size() > 1)
    return add_plot(document, instances_against_time(grid), fmt::format("{}-solved", number));
  if (const auto parameter = swept_parameter(grid); parameter && !grid.has_instances())
    return add_plot(document, time_against(*parameter, grid), name);
  if (grid.rows.size() == 1) return add_bars(document, grid, name);
  add_plot(document, time_against_size(grid), name);
}

void add_thread_chart(Document& document, const Grid& grid, std::size_t number) {
  const std::vector<ThreadGain> gains = thread_gains_in(*grid.shared_row, grid.alpha);
  if (gains.empty()) return;
  Plot plot{grid.benchmark->name + ": speed-up from threads at " +
                describe_board(*grid.shared_row->board),
            {"threads", false, whole_label},
            {"times as fast, with its interval", false, factor_label}};
  const double fewest = gains.front().narrow->planned->problem.threads;
  std::set<double> counts{fewest};
  for (const auto& [narrow, wide, speed_up] : gains) {
    if (plot.lines.empty() || plot.lines.back().name != wide->planned->label) {
      if (plot.lines.size() + 1 == kMaxLines) break;
      plot.lines.push_back({wide->planned->label, plot.lines.size(), {{fewest, {1}}}});
    }
    plot.lines.back().points.push_back({*counts.insert(wide->planned->problem.threads).first,
                                        {speed_up.value, speed_up.interval}});
  }
  PlotLine& ideal = plot.lines.emplace_back(PlotLine{"ideal", kMaxLines - 1});
  for (const double count : counts) ideal.points.push_back({count, {count / fewest}});
  document.add(chart_figure(plot, fmt::format("{}-threads", number)));
}

}  // namespace qb

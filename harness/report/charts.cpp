#include "report/charts.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <cmath>
#include <set>

#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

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
    PlotLine line{title_of(*grid.series[series].planned), grid.series[series].number};
    fill(series, line);
    if (!line.points.empty() || !line.timeouts.empty()) plot.lines.push_back(std::move(line));
  }
  if (std::ranges::all_of(plot.lines, [](const PlotLine& line) { return line.points.empty(); }))
    return;
  if (plot.lines.size() > kMaxLines) {
    plot.title += fmt::format(" (the first {} of {} solvers)", kMaxLines, plot.lines.size());
    plot.lines.resize(kMaxLines);
  }
  if (std::ranges::max(plot.lines, {}, &PlotLine::style).style >= kMaxLines) {
    for (std::size_t style = 0; style < plot.lines.size(); ++style) plot.lines[style].style = style;
  }
  document.add(chart_figure(plot, name));
}

}  // namespace

std::string whole_label(double value) {
  return value < 1e7 ? grouped(static_cast<std::uint64_t>(std::llround(value)))
                     : fmt::format("{:g}M", value / 1e6);
}

Figure chart_figure(const Plot& plot, const std::string& name) {
  return {plot.title, to_svg(plot), fmt::format("{}/chart-{}.svg", kChartFolder, name),
          to_html(plot, "chart-" + name)};
}

bool is_chart_name(const std::string& file_name) {
  return fnmatch("chart-+([0-9])-@(time|solved|speed-up|threads|history).svg", file_name.c_str(),
                 FNM_EXTMATCH) == 0;
}

void add_time_chart(Document& document, const Grid& grid, std::size_t number) {
  const double timeout = grid.benchmark->settings.timeout;
  const Plot plot{grid.benchmark->name + ": time of one call",
                  size_axis(grid),
                  {"median, with its 95% interval", true, readable_limit}};
  add_chart(document, grid, plot, fmt::format("{}-time", number),
            [&](std::size_t series, PlotLine& line) {
              for (const GridRow& row : grid.rows) {
                const Result* result = row.cells[series].ranked();
                const double n = row.board->problem.n;
                if (result != nullptr)
                  line.points.push_back({n, result->timing->median_ns.times(1e-9)});
                if (row.cells[series].pool->has(Status::kTimeout))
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
              for (const GridRow& row : grid.rows) {
                if (const Result* result = row.cells[series].ranked())
                  line.points.push_back(
                      {result->seconds(), {}, "solved within " + readable_time(result->seconds())});
              }
              std::ranges::sort(line.points, {}, &PlotPoint::x);
              for (double solved = 0; PlotPoint & point : line.points) point.y.value = ++solved;
            });
}

void add_speed_up_chart(Document& document, const Grid& grid, std::size_t number) {
  const std::string& baseline = grid.benchmark->baseline;
  const Plot plot{grid.benchmark->name + ": speed-up over " + baseline,
                  size_axis(grid),
                  {"times as fast, with its interval", true, factor_label},
                  {},
                  1,
                  baseline};
  add_chart(
      document, grid, plot, fmt::format("{}-speed-up", number),
      [&](std::size_t series, PlotLine& line) {
        for (const GridRow& row : grid.rows) {
          if (const auto& ratio = row.cells[series].ratio)
            line.points.push_back({static_cast<double>(row.board->problem.n), ratio->inverse()});
        }
      });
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

Figure board_figure(const Result& result) {
  const Outcome& outcome = *result.outcome;
  const std::size_t n = outcome.board.size();
  std::string caption =
      fmt::format("{}, {}", result.planned->label, describe_board(*result.planned));
  if (outcome.status == Status::kWrong) caption += ": " + outcome.message;

  std::string dark_squares;
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t column = 1 - row % 2; column < n; column += 2)
      dark_squares += fmt::format("M{} {}h1v1h-1z", column, row);
  }
  std::string svg = fmt::format(
      R"(<svg class="board" role="img" aria-label="{1}" width="240" height="240" viewBox="0 0 {0} {0}"><rect width="{0}" height="{0}" fill="#eef1f4"/><path d="{2}" fill="#c3ccd6"/>)",
      n, markup_safe(caption), dark_squares);
  for (const std::uint32_t square : outcome.blocked)
    svg += fmt::format(
        R"(<path class="blocked" d="M{}.2 {}.2l.6.6m0-.6l-.6.6" stroke="#656d76" stroke-width=".1"/>)",
        square % n, square / n);
  const auto& attackers = outcome.attackers;
  if (attackers.size() == 2 && std::ranges::max(attackers) < n) {
    svg += fmt::format(
        R"(<path class="attack" d="M{}.5 {}.5L{}.5 {}.5" stroke="#d55e00" stroke-width=".2"/>)",
        outcome.board[attackers[0]], attackers[0], outcome.board[attackers[1]], attackers[1]);
  }
  for (std::size_t row = 0; row < n; ++row) {
    const bool attacks = std::ranges::count(attackers, row) != 0;
    svg += fmt::format(R"(<circle cx="{}.5" cy="{}.5" r="{}" fill="{}"/>)", outcome.board[row], row,
                       attacks ? 0.42 : 0.3, attacks ? "#d55e00" : "#1f2328");
  }
  return {caption, svg + "</svg>"};
}

}  // namespace qb

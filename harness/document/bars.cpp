#include "document/bars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "document/chart_style.hpp"
#include "document/scale.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr double kRowHeight = 38;
constexpr double kLeft = 16;

// The ends of the bars and of their intervals.
std::vector<double> ends_of(const BarChart& chart) {
  std::vector<double> ends;
  for (const Bar& bar : chart.bars) {
    if (!bar.value) continue;
    ends.push_back(bar.value->value);
    if (const auto interval = drawable_interval(*bar.value))
      ends.insert(ends.end(), {interval->low, interval->high});
  }
  return ends;
}

std::string drawn(const BarChart& chart, Medium medium) {
  const double width = medium == Medium::kNarrowPage ? 356 : 720;
  const double top = medium == Medium::kFile ? 40 : 6;
  const double bottom = top + kRowHeight * static_cast<double>(chart.bars.size()) + 4;
  double texts = 0;
  for (const Bar& bar : chart.bars) texts = std::max(texts, bar.value ? width_of(bar.text) : 0);
  const double right = width - std::min(texts, width / 2) - 12;

  // Bars are in proportion, unless the shortest would then be too short to see.
  const std::vector<double> ends = ends_of(chart);
  const auto [least, most] = std::ranges::minmax(ends);
  const bool is_logarithmic = least / most < 0.01;
  // A linear scale ticks whole numbers.
  const double unit = is_logarithmic ? 1 : std::pow(10, std::floor(std::log10(most)) - 2);
  const Scale scale({is_logarithmic ? least / 3 : 0, most / unit}, is_logarithmic, kLeft, right);
  const auto pixel = [&](double value) { return scale.pixel(value / unit); };
  const double start = is_logarithmic ? kLeft : pixel(0);

  std::string svg = chart_start(medium, width, bottom + 44, chart.title);
  for (double used = 0; const double tick : scale.ticks()) {
    const std::string label = tick == 0 ? "0" : chart.label(tick * unit);
    const double half = width_of(label + " ") / 2;
    if (tick < 0 || scale.pixel(tick) - half < used) continue;
    svg += fmt::format(R"(<path class="rule" d="M{:.1f} {}V{}"/>)", scale.pixel(tick), top, bottom);
    svg += chart_text(scale.pixel(tick), bottom + 15, R"(text-anchor="middle")", label);
    used = scale.pixel(tick) + half;
  }
  svg += chart_text(width / 2, bottom + 34, R"(text-anchor="middle")",
                    chart.axis_title + (is_logarithmic ? " (logarithmic)" : ""));
  for (double y = top; const Bar& bar : chart.bars) {
    svg += chart_text(start, y + 14, R"(class="name" font-weight="600")",
                      fitted(bar.name, width - start - 8));
    double end = start - 6;
    if (bar.value) {
      end = pixel(bar.value->value);
      svg += fmt::format(
          R"(<rect class="c{}" x="{:.1f}" y="{}" width="{:.1f}" height="14" fill="currentColor" opacity=".6"/>)",
          bar.style % kColours, start, y + 19, end - start);
      if (const auto interval = drawable_interval(*bar.value)) {
        end = std::max(end, pixel(interval->high));
        svg += fmt::format(
            R"(<path d="M{:.1f} {}v8m0-4H{:.1f}m0-4v8" fill="none" stroke="currentColor"/>)",
            pixel(interval->low), y + 22, pixel(interval->high));
      }
    }
    svg += chart_text(end + 6, y + 30, R"(class="name")", bar.text);
    y += kRowHeight;
  }
  return svg + "</svg>\n";
}

}  // namespace

std::string to_svg(const BarChart& chart) { return drawn(chart, Medium::kFile); }

std::string to_html(const BarChart& chart) {
  return "<h3>" + markup_safe(chart.title) + "</h3>" + drawn(chart, Medium::kBroadPage) +
         drawn(chart, Medium::kNarrowPage);
}

}  // namespace qb

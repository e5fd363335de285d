#include "report/plot.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "util/text.hpp"

namespace qb {
namespace {

// Maps values to pixels along one axis, and picks round values to label.
class Scale {
 public:
  // `values` is not empty, and is positive on a logarithmic scale. A linear one ticks whole
  // numbers.
  Scale(const std::vector<double>& values, bool logarithmic, double first_pixel, double last_pixel)
      : logarithmic_(logarithmic),
        low_(position(std::ranges::min(values))),
        high_(position(std::ranges::max(values))),
        first_pixel_(first_pixel),
        last_pixel_(last_pixel) {
    const double margin = std::max(0.04 * (high_ - low_), logarithmic ? 0.02 : 0.4);
    low_ -= margin;
    high_ += margin;
  }

  double pixel(double value) const {
    return first_pixel_ + (position(value) - low_) / (high_ - low_) * (last_pixel_ - first_pixel_);
  }
  std::vector<double> ticks() const;

 private:
  double position(double value) const { return logarithmic_ ? std::log10(value) : value; }

  bool logarithmic_;
  double low_, high_;  // as positions, with a margin
  double first_pixel_, last_pixel_;
};

constexpr std::array kRoundSteps{1.0, 2.0, 5.0, 10.0, 20.0};

std::vector<double> Scale::ticks() const {
  std::vector<double> ticks;
  const auto offer = [&](double value) {
    if (position(value) >= low_ && position(value) <= high_) ticks.push_back(value);
  };
  if (logarithmic_ && high_ - low_ > 0.9) {
    for (auto decade = static_cast<int>(std::floor(low_)); decade <= high_; ++decade) {
      for (const double digit : high_ - low_ > 3 ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0})
        offer(digit * std::pow(10, decade));
    }
    return ticks;
  }
  const double least = logarithmic_ ? std::pow(10, low_) : low_;
  const double most = logarithmic_ ? std::pow(10, high_) : high_;
  const double wanted =
      logarithmic_ ? (most - least) / 8 : std::max(1.0, (most - least) / (most < 100 ? 24 : 8));
  const double decade = std::pow(10, std::floor(std::log10(wanted)));
  const double step = decade * *std::ranges::lower_bound(kRoundSteps, wanted / decade);
  for (auto count = std::llround(std::ceil(least / step));
       static_cast<double>(count) * step <= most; ++count)
    offer(static_cast<double>(count) * step);
  return ticks;
}

constexpr double kWidth = 920;
constexpr double kHeight = 460;
constexpr double kLeft = 78;
constexpr double kRight = 680;
constexpr double kTop = 44;
constexpr double kBottom = 410;
constexpr std::size_t kColours = 6;
constexpr std::size_t kMaxName = 28;

// The colours are Okabe and Ito's, which colour-blind readers can tell apart. Each serves twice,
// with another marker and a dashed line.
constexpr const char* kStyle = R"(<style>
.plot { font: 12px system-ui, sans-serif; color: #1f2328; --page: #fff; --rule: #e3e7eb; }
.plot text { fill: currentColor; }
.plot .page { fill: var(--page); }
.plot .rule { stroke: var(--rule); }
.plot .line path { fill: none; stroke: currentColor; stroke-width: 1.7; }
.plot .line .solid { fill: currentColor; stroke-width: 1; }
.plot .line .open { fill: var(--page); }
.plot .c0 { color: #0072b2; } .plot .c1 { color: #d55e00; } .plot .c2 { color: #009e73; }
.plot .c3 { color: #cc79a7; } .plot .c4 { color: #e69f00; } .plot .c5 { color: #24292f; }
@media (prefers-color-scheme: dark) {
  .plot { color: #e6edf3; --page: #0d1117; --rule: #272e37; }
  .plot .c0 { color: #56b4e9; } .plot .c1 { color: #f0761e; } .plot .c4 { color: #f0e442; }
  .plot .c5 { color: #e6edf3; }
}
</style>
)";

// Paths relative to the point that they mark.
constexpr std::array kMarkers{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
                              "m-3-3h6v6h-6z",
                              "m0-4.5l4 7.5h-8z",
                              "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
                              "m0 4.5l4-7.5h-8z",
                              "m4.5 0l-7.5 4v-8z"};
constexpr const char* kCross = "m-4-4l8 8m0-8l-8 8";

std::vector<double> coordinates(const Plot& plot, bool vertical) {
  std::vector<double> values;
  if (vertical && plot.level) values.push_back(*plot.level);
  for (const PlotLine& line : plot.lines) {
    for (const auto* points : {&line.points, &line.timeouts}) {
      for (const PlotPoint& point : *points) {
        values.push_back(vertical ? point.y.value : point.x);
        if (vertical && point.y.interval)
          values.insert(values.end(), {point.y.interval->low, point.y.interval->high});
      }
    }
  }
  return values;
}

bool has_timeouts(const Plot& plot) {
  return std::ranges::any_of(plot.lines,
                             [](const PlotLine& line) { return !line.timeouts.empty(); });
}

struct Pen {
  explicit Pen(std::size_t style) {
    const bool second = style / kColours % 2 == 1;
    dashes = second ? R"(stroke-dasharray="5 3")" : "";
    filling = second ? R"(class="open")" : R"(class="solid")";
    marker = kMarkers[(style + (second ? 1 : 0)) % kMarkers.size()];
  }
  const char* dashes;
  const char* filling;
  const char* marker;
};

class Drawing {
 public:
  Drawing(const Plot& plot, bool has_legend)
      : plot_(plot),
        has_legend_(has_legend),
        x_(coordinates(plot, false), plot.x.logarithmic, kLeft, kRight),
        y_(coordinates(plot, true), plot.y.logarithmic, kBottom, kTop) {}

  std::string svg() {
    svg_ = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" width="{0}" height="{1}" viewBox="0 0 {0} {1}" aria-label="{2}">{3}<rect class="page" width="{0}" height="{1}"/>)",
        has_legend_ ? kWidth : kRight + 30, kHeight, markup_safe(plot_.title), kStyle);
    text(kLeft, 24, R"(font-size="15" font-weight="600")", shortened(plot_.title, 100));
    axes();
    for (const PlotLine& line : plot_.lines) draw(line);
    if (has_legend_ && has_timeouts(plot_)) {
      svg_ += R"(<g class="line">)";
      mark(kRight + 34, legend_y_ + 6, kCross, "");
      svg_ += "</g>";
      text(kRight + 56, legend_y_ + 10, "", "timed out");
    }
    return svg_ + "</svg>\n";
  }

 private:
  void text(double x, double y, std::string_view attributes, std::string_view content) {
    svg_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                        markup_safe(content));
  }

  void mark(double x, double y, std::string_view path, std::string_view attributes) {
    svg_ += fmt::format("<path d=\"M{:.1f} {:.1f}{}\" {}/>\n", x, y, path, attributes);
  }

  void axes() {
    const std::string across = fmt::format("H{}", kRight);
    for (const double tick : y_.ticks()) {
      mark(kLeft, y_.pixel(tick), across, R"(class="rule")");
      text(kLeft - 8, y_.pixel(tick) + 4, R"(text-anchor="end")", plot_.y.label(tick));
    }
    for (const double tick : x_.ticks()) {
      mark(x_.pixel(tick), kTop, fmt::format("V{}", kBottom), R"(class="rule")");
      text(x_.pixel(tick), kBottom + 17, R"(text-anchor="middle")", plot_.x.label(tick));
    }
    text((kLeft + kRight) / 2, kHeight - 12, R"(text-anchor="middle")", plot_.x.title);
    text(-(kTop + kBottom) / 2, 16, R"svg(text-anchor="middle" transform="rotate(-90)")svg",
         plot_.y.title);
    if (!plot_.level) return;
    constexpr const char* kDotted = R"(stroke="currentColor" stroke-dasharray="2 3")";
    mark(kLeft, y_.pixel(*plot_.level), across, kDotted);
    if (has_legend_) mark(kRight + 20, legend_y_, "h28", kDotted);
    legend(plot_.level_name);
  }

  void legend(const std::string& name) {
    if (has_legend_) text(kRight + 56, legend_y_ + 4, "", shortened(name, kMaxName));
    legend_y_ += 22;
  }

  void draw_timeouts(const PlotLine& line, double offset) {
    for (const PlotPoint& point : line.timeouts)
      mark(x_.pixel(point.x) + offset, y_.pixel(point.y.value), kCross, "");
    if (line.points.empty()) return;
    // A faint line tells whose cross it is.
    const PlotPoint& last = line.points.back();
    const auto next = std::ranges::upper_bound(line.timeouts, last.x, {}, &PlotPoint::x);
    if (next == line.timeouts.end()) return;
    mark(x_.pixel(last.x), y_.pixel(last.y.value),
         fmt::format("L{:.1f} {:.1f}", x_.pixel(next->x) + offset, y_.pixel(next->y.value)),
         R"(stroke-dasharray="1 3" opacity=".6")");
  }

  void draw(const PlotLine& line) {
    const auto [dashes, filling, marker] = Pen(line.style);
    // Lines are set a little apart, or equal values, such as timeouts, would hide each other.
    const double offset = static_cast<double>(&line - plot_.lines.data()) -
                          static_cast<double>(plot_.lines.size() - 1) / 2;
    const auto x = [&](const PlotPoint& point) { return x_.pixel(point.x) + offset * 0.8; };

    svg_ += fmt::format(R"(<g class="line c{} s{}"><title>{}</title>)", line.style % kColours,
                        line.style, markup_safe(line.name));
    std::string path;
    for (const PlotPoint& point : line.points) {
      const char* move = line.steps ? "H" : "L";
      path += fmt::format("{}{:.1f}{}{:.1f}", path.empty() ? "M" : move, x(point),
                          line.steps && !path.empty() ? "V" : " ", y_.pixel(point.y.value));
    }
    svg_ += fmt::format("<path d=\"{}\" {}/>\n", path, dashes);
    const std::size_t step = line.points.size() / 50 + 1;  // more markers would only blot the line
    for (std::size_t index = 0; index < line.points.size(); index += step) {
      const PlotPoint& point = line.points[index];
      if (const auto& interval = point.y.interval) {
        mark(x(point), y_.pixel(interval->low),
             fmt::format("m-3 0h6m-3 0V{:.1f}m-3 0h6", y_.pixel(interval->high)),
             R"(opacity=".6")");
      }
      mark(x(point), y_.pixel(point.y.value), marker, filling);
      const auto& interval = point.y.interval;
      svg_ += fmt::format(
          R"(<circle cx="{:.1f}" cy="{:.1f}" r="8" fill="transparent"><title>{}, {} = {}: {}{}</title></circle>)",
          x(point), y_.pixel(point.y.value), markup_safe(line.name), plot_.x.title,
          plot_.x.label(point.x), plot_.y.label(point.y.value),
          interval ? fmt::format(" ({} to {})", plot_.y.label(interval->low),
                                 plot_.y.label(interval->high))
                   : "");
    }
    draw_timeouts(line, offset * 3);
    if (has_legend_) {
      mark(kRight + 20, legend_y_, "h28", dashes);
      mark(kRight + 34, legend_y_, marker, filling);
    }
    svg_ += "</g>";
    legend(line.name);
  }

  const Plot& plot_;
  bool has_legend_;
  Scale x_, y_;
  std::string svg_;
  double legend_y_ = kTop + 8;
};

}  // namespace

std::string to_svg(const Plot& plot) { return Drawing(plot, true).svg(); }

std::string to_html(const Plot& plot, const std::string& id) {
  std::string html;
  std::string rules;
  for (const PlotLine& line : plot.lines) {
    const Pen pen(line.style);
    html += fmt::format(
        R"(<input type="checkbox" id="{0}-{1}" checked><label for="{0}-{1}"><svg class="plot key" width="30" height="12"><g class="line c{2}"><path d="M1 6h28" {3}/><path d="M15 6{4}" {5}/></g></svg> {6}</label>)",
        id, line.style, line.style % kColours, pen.dashes, pen.marker, pen.filling,
        markup_safe(line.name));
    rules +=
        fmt::format("#{0}-{1}:not(:checked) ~ svg .s{1} {{ display: none; }}\n", id, line.style);
  }
  return fmt::format(
      "<style>{}</style>{}{}<figcaption>Point at a mark for its figures, and click a name to hide "
      "it.{}{}</figcaption>",
      rules, html, Drawing(plot, false).svg(), has_timeouts(plot) ? " × timed out." : "",
      plot.level ? " Dotted: " + markup_safe(plot.level_name) + "." : "");
}

}  // namespace qb

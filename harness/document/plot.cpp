#include "document/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "document/scale.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The size of a drawing, and the edges of the area within its axes.
struct Layout {
  const char* name;
  double width, height, left, right, top, bottom;
  bool is_in_a_page = true;  // which has the title and the legend, and shows a mark's figures
};

constexpr Layout kFile{"file", 920, 460, 78, 680, 44, 410, false};
constexpr Layout kBroad{"broad", 710, 460, 78, 680, 44, 410};
constexpr Layout kNarrow{"narrow", 356, 400, 74, 344, 44, 350};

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
constexpr const char* kDotted = R"(stroke="currentColor" stroke-dasharray="2 3")";
constexpr const char* kCross = "m-4-4l8 8m0-8l-8 8";

// One without an end cannot be drawn.
std::optional<Interval> interval_of(const PlotPoint& point) {
  const std::optional<Interval>& interval = point.y.interval;
  return interval && interval->low > 0 && std::isfinite(interval->high) ? interval : std::nullopt;
}

std::vector<double> coordinates(const Plot& plot, bool vertical) {
  std::vector<double> values;
  if (vertical && plot.level) values.push_back(*plot.level);
  for (const auto& [x, word] : plot.events) {
    if (!vertical) values.push_back(x);
  }
  for (const PlotLine& line : plot.lines) {
    for (const auto* points : {&line.points, &line.timeouts}) {
      for (const PlotPoint& point : *points) {
        values.push_back(vertical ? point.y.value : point.x);
        if (vertical && interval_of(point))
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

// A piece of the line with its marker, for a legend.
std::string key_of(const PlotLine& line, double x, double y) {
  const Pen pen(line.style);
  return fmt::format(
      R"(<g class="line c{0}"><path d="M{1} {2}h28" {3}/><path d="M{4} {2}{5}" {6}/></g>)",
      line.style % kColours, x, y, pen.dashes, x + 14, pen.marker, pen.filling);
}

struct Spot {
  double x = 0;
  double y = 0;
};

// A point or a timeout as it is drawn.
struct Mark {
  const PlotLine* line;
  const PlotPoint* point;
  Spot spot;
  bool is_timeout = false;
};

// The part of a square around the mark that is nearer to it than to any other.
std::string target_of(const Mark& mark, const std::vector<Mark>& all) {
  constexpr double kReach = 14;
  std::vector<Spot> corners{
      {-kReach, -kReach}, {kReach, -kReach}, {kReach, kReach}, {-kReach, kReach}};
  for (const Mark& other : all) {
    const Spot away{other.spot.x - mark.spot.x, other.spot.y - mark.spot.y};
    if (std::hypot(away.x, away.y) > 3 * kReach) continue;
    const auto excess = [&](Spot at) {
      return (at.x - away.x / 2) * away.x + (at.y - away.y / 2) * away.y;
    };
    std::vector<Spot> kept;
    for (Spot from = corners.back(); const Spot to : corners) {
      if (excess(from) * excess(to) < 0) {
        const double share = excess(from) / (excess(from) - excess(to));
        kept.push_back({from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)});
      }
      if (excess(to) <= 0) kept.push_back(to);
      from = to;
    }
    corners = kept;
  }
  std::string points;
  for (const Spot corner : corners)
    points += fmt::format("{:.1f},{:.1f} ", mark.spot.x + corner.x, mark.spot.y + corner.y);
  return points;
}

class Drawing {
 public:
  Drawing(const Plot& plot, const Layout& layout)
      : plot_(plot),
        at_(layout),
        x_(coordinates(plot, false), plot.x.logarithmic, at_.left, at_.right),
        y_(coordinates(plot, true), plot.y.logarithmic, at_.bottom, at_.top) {
    for (const PlotLine& line : plot.lines) {
      // More markers would only blot a staircase.
      const std::size_t step = line.steps ? line.points.size() / 50 + 1 : 1;
      for (std::size_t index = 0; index < line.points.size(); index += step)
        marks_.push_back({&line, &line.points[index], spot_of(line, line.points[index])});
      for (const PlotPoint& point : line.timeouts)
        marks_.push_back({&line, &point, cross_of(line, point), true});
    }
  }

  std::string svg() {
    svg_ = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot {4}" role="{5}" width="{0}" height="{1}" viewBox="0 0 {0} {1}" aria-label="{2}">{3}<rect class="page" width="{0}" height="{1}"/>)",
        at_.width, at_.height, markup_safe(plot_.title), kStyle, at_.name,
        at_.is_in_a_page ? "group" : "img");
    if (at_.is_in_a_page) {
      text(4, 32, R"(class="prompt" opacity=".7")",
           "Point at a mark, tap it or tab to it for its figures.");
    } else {
      text(at_.left, 24, R"(font-size="15" font-weight="600")", shortened(plot_.title, 100));
    }
    axes();
    events();
    for (const PlotLine& line : plot_.lines) draw(line);
    if (at_.is_in_a_page) {
      for (const Mark& each : marks_) add_target(each);
    } else {
      legend();
    }
    return svg_ + "</svg>\n";
  }

 private:
  // Lines are set a little apart, or equal values, such as timeouts, would hide each other.
  // A wider spacing would make a steep line look slower or faster than it is.
  Spot spot_of(const PlotLine& line, const PlotPoint& point, double spacing = 1) const {
    const double place = static_cast<double>(&line - plot_.lines.data()) -
                         static_cast<double>(plot_.lines.size() - 1) / 2;
    return {x_.pixel(point.x) + place * spacing * (at_.right - at_.left) / 500,
            y_.pixel(point.y.value)};
  }
  Spot cross_of(const PlotLine& line, const PlotPoint& point) const {
    return spot_of(line, point, 2.5);
  }

  void text(double x, double y, std::string_view attributes, std::string_view content) {
    svg_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                        markup_safe(content));
  }

  void path(Spot start, std::string_view steps, std::string_view attributes) {
    svg_ += fmt::format("<path d=\"M{:.1f} {:.1f}{}\" {}/>\n", start.x, start.y, steps, attributes);
  }

  void axes() {
    const std::string across = fmt::format("H{}", at_.right);
    for (const double tick : y_.ticks()) {
      path({at_.left, y_.pixel(tick)}, across, R"(class="rule")");
      text(at_.left - 8, y_.pixel(tick) + 4, R"(text-anchor="end")", plot_.y.label(tick));
    }
    constexpr double kLetterWidth = 7.5;
    for (double used = 0; const double tick : x_.ticks()) {
      const std::string label = plot_.x.label(tick);
      const double half = kLetterWidth * static_cast<double>(display_width(label) + 1) / 2;
      const double middle = std::min(x_.pixel(tick), at_.width - half);
      path({x_.pixel(tick), at_.top}, fmt::format("V{}", at_.bottom), R"(class="rule")");
      if (middle - half < used) continue;
      text(middle, at_.bottom + 17, R"(text-anchor="middle")", label);
      used = middle + half;
    }
    text((at_.left + at_.right) / 2, at_.height - 12, R"(text-anchor="middle")", plot_.x.title);
    text(-(at_.top + at_.bottom) / 2, 13, R"svg(text-anchor="middle" transform="rotate(-90)")svg",
         plot_.y.title);
    if (plot_.level) path({at_.left, y_.pixel(*plot_.level)}, across, kDotted);
  }

  void legend() {
    Spot spot{at_.right + 20, at_.top + 8};
    const auto name = [&](const std::string& words) {
      text(spot.x + 36, spot.y + 4, "", shortened(words, kMaxName));
      spot.y += 22;
    };
    if (plot_.level) {
      path(spot, "h28", kDotted);
      name(plot_.level_name);
    }
    for (const PlotLine& line : plot_.lines) {
      svg_ += key_of(line, spot.x, spot.y);
      name(line.name);
    }
    if (!has_timeouts(plot_)) return;
    path({spot.x + 14, spot.y}, kCross, R"(stroke="currentColor" stroke-width="1.7")");
    name("timed out");
  }

  void events() {
    for (int number = 0; const auto& [value, word] : plot_.events) {
      const double x = x_.pixel(value);
      const bool is_left = x < (at_.left + at_.right) / 2;
      path({x, at_.top}, fmt::format("V{}", at_.bottom),
           R"(class="c1" stroke="currentColor" stroke-dasharray="4 3")");
      text(x + (is_left ? 6 : -6), at_.top + 14 * (1 + number++ % 4),
           is_left ? R"(class="c1")" : R"(class="c1" text-anchor="end")", word);
    }
  }

  void draw(const PlotLine& line) {
    const auto [dashes, filling, marker] = Pen(line.style);
    svg_ += fmt::format(R"(<g class="line c{} s{}">)", line.style % kColours, line.style);
    std::string steps;
    for (const PlotPoint& point : line.points) {
      const Spot spot = spot_of(line, point);
      steps += line.steps ? fmt::format("H{:.1f}V{:.1f}", spot.x, spot.y)
                          : fmt::format("L{:.1f} {:.1f}", spot.x, spot.y);
    }
    if (!line.points.empty()) {
      path(spot_of(line, line.points.front()), steps, dashes);
      // A faint line tells whose cross it is.
      const auto next =
          std::ranges::upper_bound(line.timeouts, line.points.back().x, {}, &PlotPoint::x);
      if (next != line.timeouts.end())
        path(spot_of(line, line.points.back()),
             fmt::format("L{:.1f} {:.1f}", cross_of(line, *next).x, cross_of(line, *next).y),
             R"(stroke-dasharray="1 3" opacity=".6")");
    }
    for (const Mark& each : marks_) {
      if (each.line != &line) continue;
      if (const auto interval = interval_of(*each.point))
        path({each.spot.x, y_.pixel(interval->low)},
             fmt::format("m-3 0h6m-3 0V{:.1f}m-3 0h6", y_.pixel(interval->high)),
             R"(opacity=".6")");
      path(each.spot, each.is_timeout ? kCross : marker, each.is_timeout ? "" : filling);
    }
    svg_ += "</g>";
  }

  std::string figures_of(const Mark& mark) const {
    const auto& [x, y, note] = *mark.point;
    const auto label = plot_.y.label;
    const std::string value =
        mark.is_timeout ? "timed out after " + label(y.value) : label(y.value);
    return fmt::format(
        "{}: {}{}", note.empty() ? plot_.x.title + " = " + plot_.x.label(x) : note, value,
        interval_of(*mark.point)
            ? fmt::format(" ({} to {})", label(y.interval->low), label(y.interval->high))
            : "");
  }

  void add_target(const Mark& mark) {
    const std::string figures = figures_of(mark);
    svg_ += fmt::format(
        R"(<g class="mark s{}" tabindex="0" role="img" aria-label="{}, {}"><polygon points="{}" fill="transparent"/><g class="readout"><circle cx="{:.1f}" cy="{:.1f}" r="8" fill="none" stroke="currentColor" stroke-width="2"/>)",
        mark.line->style, markup_safe(mark.line->name), markup_safe(figures),
        target_of(mark, marks_), mark.spot.x, mark.spot.y);
    text(4, 16, R"(font-weight="600")", mark.line->name);
    text(4, 32, "", figures);
    svg_ += "</g></g>";
  }

  const Plot& plot_;
  Layout at_;
  Scale x_, y_;
  std::vector<Mark> marks_;
  std::string svg_;
};

}  // namespace

std::string to_svg(const Plot& plot) { return Drawing(plot, kFile).svg(); }

std::string to_html(const Plot& plot, const std::string& id) {
  std::string legend;
  std::string rules;
  for (const PlotLine& line : plot.lines) {
    legend += fmt::format(
        R"(<input type="checkbox" id="{0}-{1}" checked><label for="{0}-{1}"><svg class="plot key" width="30" height="12" aria-hidden="true">{2}</svg> {3}</label>)",
        id, line.style, key_of(line, 1, 6), markup_safe(line.name));
    rules +=
        fmt::format("#{0}-{1}:not(:checked) ~ svg .s{1} {{ display: none; }}\n", id, line.style);
  }
  return fmt::format(
      R"(<style>{0}</style><h3>{1}</h3><form>{2}<button type="reset">Show all</button><a class="skip" href="#{3}-end">Skip the marks</a>{4}{5}</form><figcaption id="{3}-end" tabindex="-1"><span class="how">Choose a name to hide its line.</span>{6}{7}</figcaption>)",
      rules, markup_safe(plot.title), legend, id, Drawing(plot, kBroad).svg(),
      Drawing(plot, kNarrow).svg(), has_timeouts(plot) ? " × timed out." : "",
      plot.level ? " Dotted: " + markup_safe(plot.level_name) + "." : "");
}

}  // namespace qb

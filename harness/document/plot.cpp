#include "document/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "document/chart_style.hpp"
#include "document/scale.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The size of a drawing, and the edges of the area within its axes.
struct Layout {
  Medium medium;
  double width, height, left, right, top, bottom;
};

constexpr double kLongestName = 400;
constexpr double kLineHeight = 14;

// Where colours repeat, a name that stands away from its line has that line's marker.
double marker_room(const Plot& plot) { return plot.lines.size() > kColours ? 12 : 0; }

// The names stand at the ends of the lines, unless the page is too narrow for that.
Layout layout_for(const Plot& plot, Medium medium) {
  if (medium == Medium::kNarrowPage) return {medium, 356, 370, 74, 344, 14, 320};
  double names = 0;
  for (const PlotLine& line : plot.lines)
    names = std::max(names, width_of(fitted(line.name, kLongestName)));
  const double top = medium == Medium::kFile ? 44 : 14;
  return {medium,   650 + marker_room(plot) + std::max(names, 40.0), top + 416, 78, 640, top,
          top + 366};
}

// Paths relative to the point that they mark.
constexpr std::array kMarkers{"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
                              "m-3-3h6v6h-6z",
                              "m0-4.5l4 7.5h-8z",
                              "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z",
                              "m0 4.5l4-7.5h-8z",
                              "m4.5 0l-7.5 4v-8z"};
constexpr const char* kDotted = R"(stroke="currentColor" stroke-dasharray="2 3")";
constexpr const char* kCross = "m-4-4l8 8m0-8l-8 8";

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
        if (vertical && drawable_interval(point.y))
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

// Each colour serves twice, with another marker and a dashed line.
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

// The name of a line, near the point at which that ends.
struct EndLabel {
  const PlotLine* line;
  Spot end;
  Spot spot = end;
};

// Labels that would cover each other form a stack, to the right of all their lines' ends.
std::vector<EndLabel> spread_out(const std::vector<EndLabel>& labels, double top, double bottom) {
  struct Stack {
    std::vector<EndLabel> labels;
    double left = 0, right = 0, top = 0, bottom = 0;
  };
  std::vector<Spot> ends(labels.size());
  std::ranges::transform(labels, ends.begin(), &EndLabel::end);
  std::ranges::sort(ends, {}, &Spot::x);
  const auto stacked = [&](std::vector<EndLabel> members) {
    std::ranges::stable_sort(members, {}, [](const EndLabel& each) { return each.end.y; });
    Stack stack{members};
    const double height = kLineHeight * static_cast<double>(members.size());
    double middle = 0;
    for (const EndLabel& each : members) {
      stack.left = std::max(stack.left, each.end.x + (members.size() > 1 ? 18 : 10));
      stack.right = std::max(stack.right, width_of(fitted(each.line->name, kLongestName)));
      middle += each.end.y / static_cast<double>(members.size());
    }
    const double width = stack.right + kLineHeight;
    stack.top = std::clamp(middle - height / 2, top, bottom - height);
    stack.bottom = stack.top + height;
    // Nor may it hide the end of another line.
    for (const Spot end : ends) {
      if (end.y > stack.top && end.y < stack.bottom && end.x > stack.left &&
          end.x < stack.left + width)
        stack.left = end.x + 18;
    }
    stack.right = stack.left + width;
    for (double y = stack.top - kLineHeight / 2; EndLabel & each : stack.labels)
      each.spot = {stack.left, y += kLineHeight};
    return stack;
  };
  std::vector<Stack> stacks;
  for (const EndLabel& label : labels) {
    Stack stack = stacked({label});
    const auto overlaps = [&](const Stack& other) {
      return other.left < stack.right && stack.left < other.right && other.top < stack.bottom &&
             stack.top < other.bottom;
    };
    for (auto other = stacks.begin();
         (other = std::ranges::find_if(stacks, overlaps)) != stacks.end();) {
      stack.labels.insert(stack.labels.end(), other->labels.begin(), other->labels.end());
      stack = stacked(stack.labels);
      stacks.erase(other);
    }
    stacks.push_back(stack);
  }
  std::vector<EndLabel> spread;
  for (const Stack& stack : stacks)
    spread.insert(spread.end(), stack.labels.begin(), stack.labels.end());
  return spread;
}

class Drawing {
 public:
  Drawing(const Plot& plot, Medium medium)
      : plot_(plot),
        at_(layout_for(plot, medium)),
        x_(plot.x.has_even_steps
               ? Scale::of_steps(coordinates(plot, false), at_.left, at_.right)
               : Scale(coordinates(plot, false), plot.x.logarithmic, at_.left, at_.right)),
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
    svg_ = chart_start(at_.medium, at_.width, at_.height, plot_.title);
    axes();
    events();
    for (const PlotLine& line : plot_.lines) draw(line);
    if (at_.medium != Medium::kNarrowPage) name_the_lines();
    if (at_.medium != Medium::kFile) {
      for (const Mark& each : marks_) add_target(each);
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
    svg_ += chart_text(x, y, attributes, content);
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

    for (double used = 0; const double tick : x_.ticks()) {
      const std::string label = plot_.x.label(tick);
      const double half = width_of(label + " ") / 2;
      const double middle = std::min(x_.pixel(tick), at_.width - half);
      path({x_.pixel(tick), at_.top}, fmt::format("V{}", at_.bottom), R"(class="rule")");
      if (middle - half < used) continue;
      text(middle, at_.bottom + 17, R"(text-anchor="middle")", label);
      used = middle + half;
    }
    text((at_.left + at_.right) / 2, at_.height - 12, R"(text-anchor="middle")",
         plot_.x.title + (x_.is_to_scale() ? "" : " (not to scale)"));
    text(-(at_.top + at_.bottom) / 2, 13, R"svg(text-anchor="middle" transform="rotate(-90)")svg",
         plot_.y.title);
    if (has_timeouts(plot_))
      text(at_.medium == Medium::kNarrowPage ? 84 : at_.left + 76, at_.height - 12,
           R"(text-anchor="end")", "× timed out");
    if (!plot_.level) return;
    path({at_.left, y_.pixel(*plot_.level)}, across, kDotted);
    text(at_.left + 6, y_.pixel(*plot_.level) - 5, R"(class="name")", plot_.level_name);
  }

  void name_the_lines() {
    std::vector<EndLabel> labels;
    labels.reserve(plot_.lines.size());
    for (const PlotLine& line : plot_.lines)
      labels.push_back({&line, line.points.empty() ? cross_of(line, line.timeouts.back())
                                                   : spot_of(line, line.points.back())});
    for (const auto& [line, end, spot] : spread_out(labels, at_.top, at_.bottom)) {
      svg_ += fmt::format(R"(<g class="label c{} s{}">)", line->style % kColours, line->style);
      const bool is_away = std::hypot(spot.x - end.x, spot.y - end.y) > kLineHeight;
      if (is_away)
        path(end, fmt::format("L{:.1f} {:.1f}", spot.x - 3, spot.y),
             R"(stroke-width=".7" stroke-dasharray="1 2")");
      const double room = is_away ? marker_room(plot_) : 0;
      if (const Pen pen(line->style); room > 0) path({spot.x + 3, spot.y}, pen.marker, pen.filling);
      text(spot.x + room, spot.y + 4, R"(class="name")", fitted(line->name, kLongestName));
      svg_ += "</g>";
    }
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
    if (!line.points.empty()) path(spot_of(line, line.points.front()), steps, dashes);
    for (const Mark& each : marks_) {
      if (each.line != &line) continue;
      if (const auto interval = drawable_interval(each.point->y))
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
        drawable_interval(y)
            ? fmt::format(" ({} to {})", label(y.interval->low), label(y.interval->high))
            : "");
  }

  void add_target(const Mark& mark) {
    const std::string figures = figures_of(mark);
    svg_ += fmt::format(
        R"(<g class="mark s{}" tabindex="0" role="img" aria-label="{}, {}"><polygon points="{}" fill="transparent"/><g class="readout"><circle cx="{:.1f}" cy="{:.1f}" r="8" fill="none" stroke="currentColor" stroke-width="2"/>)",
        mark.line->style, markup_safe(mark.line->name), markup_safe(figures),
        target_of(mark, marks_), mark.spot.x, mark.spot.y);
    constexpr double kHeight = 38;
    constexpr double kDistance = 12;
    const std::string name = fitted(mark.line->name, at_.width - 20);
    const double width =
        std::min(at_.width - 2, 12 + 0.92 * std::max(width_of(name), width_of(figures)));
    const double left = std::clamp(mark.spot.x - width / 2, 1.0, at_.width - width - 1);
    const double top = mark.spot.y > kHeight + kDistance ? mark.spot.y - kHeight - kDistance
                                                         : mark.spot.y + kDistance;
    svg_ += fmt::format(
        R"(<rect class="page" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{}" rx="4" stroke="currentColor"/>)",
        left, top, width, kHeight);
    text(left + 6, top + 16, R"(font-weight="600")", name);
    text(left + 6, top + 31, "", figures);
    svg_ += "</g></g>";
  }

  const Plot& plot_;
  Layout at_;
  Scale x_, y_;
  std::vector<Mark> marks_;
  std::string svg_;
};

}  // namespace

std::string to_svg(const Plot& plot) { return Drawing(plot, Medium::kFile).svg(); }

std::string to_html(const Plot& plot, const std::string& id) {
  std::string legend;
  std::string rules;
  for (const PlotLine& line : plot.lines) {
    legend += fmt::format(
        R"(<input type="radio" name="{0}" id="{0}-{1}"><label for="{0}-{1}"><svg class="plot key" width="30" height="12" aria-hidden="true">{2}</svg> {3}</label>)",
        id, line.style, key_of(line, 1, 6), markup_safe(line.name));
    rules += fmt::format(
        "#{0}-{1}:checked ~ svg :is(.line, .label, .mark):not(.s{1}) {{ display: none; }}\n", id,
        line.style);
  }
  const bool has_a_choice = plot.lines.size() > 1;
  return fmt::format(
      R"(<style>{0}</style><h3>{1}</h3><form>{2}<a class="skip" href="#{3}-end">Skip the marks</a>{4}{5}</form><figcaption id="{3}-end" tabindex="-1"><span class="how">{6}Point at a mark, tap it or tab to it for its figures.</span></figcaption>)",
      rules, markup_safe(plot.title),
      has_a_choice ? legend + R"(<button type="reset">Show all</button>)" : "", id,
      Drawing(plot, Medium::kBroadPage).svg(), Drawing(plot, Medium::kNarrowPage).svg(),
      has_a_choice ? "Choose a name to see only its line. " : "");
}

}  // namespace qb

#include "document/chart_style.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <vector>

#include "util/text.hpp"

namespace qb {
namespace {

// The hues are Okabe and Ito's, which colour-blind readers can tell apart, shaded to be read as
// text.
constexpr const char* kStyle = R"(<style>
.plot { font: 12px system-ui, sans-serif; color: #1f2328; --page: #fff; --rule: #e3e7eb; }
.plot text { fill: currentColor; }
.plot .page { fill: var(--page); }
.plot .name { paint-order: stroke; stroke: var(--page); stroke-width: 4; stroke-linejoin: round; }
.plot .rule { stroke: var(--rule); }
.plot .line path { fill: none; stroke: currentColor; stroke-width: 1.7; }
.plot .label path { stroke: currentColor; }
.plot .line .solid, .plot .label .solid { fill: currentColor; stroke-width: 1; }
.plot .line .open, .plot .label .open { fill: var(--page); }
.plot .c0 { color: #0072b2; } .plot .c1 { color: #d55e00; } .plot .c2 { color: #008a64; }
.plot .c3 { color: #b5538a; } .plot .c4 { color: #a87400; } .plot .c5 { color: #24292f; }
@media (prefers-color-scheme: dark) {
  .plot { color: #e6edf3; --page: #0d1117; --rule: #272e37; }
  .plot .c0 { color: #56b4e9; } .plot .c1 { color: #f0761e; } .plot .c4 { color: #f0e442; }
  .plot .c2 { color: #1fbf8f; } .plot .c3 { color: #e090bd; } .plot .c5 { color: #e6edf3; }
}
</style>
)";

constexpr double kLetterWidth = 7.4;

}  // namespace

std::string chart_start(Medium medium, double width, double height, const std::string& title) {
  const bool is_a_file = medium == Medium::kFile;
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" class="plot {4}" role="{5}" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" aria-label="{2}">{3}<rect class="page" width="100%" height="100%"/>)",
      width, height, markup_safe(title), kStyle,
      std::array{"file", "broad", "narrow"}.at(static_cast<std::size_t>(medium)),
      is_a_file ? "img" : "group");
  if (is_a_file)
    svg += chart_text(16, 24, R"(font-size="15" font-weight="600")",
                      fitted(title, (width - 32) * 0.85));
  return svg;
}

std::string chart_text(double x, double y, std::string_view attributes, std::string_view content) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                     markup_safe(content));
}

double width_of(std::string_view text) {
  return kLetterWidth * static_cast<double>(display_width(one_line(text)));
}

std::string fitted(const std::string& text, double width) {
  if (width_of(text) <= width) return text;
  std::vector<std::string> letters;
  for_each_character(text,
                     [&](std::int32_t, std::string_view bytes) { letters.emplace_back(bytes); });
  std::string start = "…";
  std::string end;
  for (std::size_t taken = 0; 2 * taken + 1 < letters.size(); ++taken) {
    const std::string& last = letters[letters.size() - 1 - taken];
    if (width_of(fmt::format("{}{}{}{}", start, letters[taken], last, end)) > width) break;
    start.insert(start.size() - std::string_view("…").size(), letters[taken]);
    end.insert(0, last);
  }
  return start + end;
}

std::optional<Interval> drawable_interval(const Estimate& estimate) {
  const std::optional<Interval>& interval = estimate.interval;
  return interval && interval->low > 0 && std::isfinite(interval->high) ? interval : std::nullopt;
}

}  // namespace qb

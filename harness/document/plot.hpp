// Draws lines on two axes as SVG, for light and dark pages alike.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "util/estimate.hpp"

namespace qb {

struct Axis {
  std::string title;
  bool logarithmic = false;
  std::string (*label)(double) = nullptr;
  bool has_even_steps = false;  // from each of its values to the next, so that none crowd together
};

struct PlotPoint {
  double x = 0;
  Estimate y;
  std::string note = {};  // names it, in place of x
};

struct PlotLine {
  std::string name;
  std::size_t style = 0;  // chooses its colour and marker; less than kMaxLines
  std::vector<PlotPoint> points = {};
  std::vector<PlotPoint> timeouts = {};
  bool steps = false;  // y holds until the next point
};

// More lines than this cannot be told apart.
constexpr std::size_t kMaxLines = 12;

struct Plot {
  std::string title;
  Axis x, y;
  std::vector<PlotLine> lines = {};  // with at least one point or timeout among them
  std::optional<double> level = {};  // a horizontal line of reference
  std::string level_name = {};
  std::map<double, std::string> events = {};  // vertical lines, each with a word
};

std::string to_svg(const Plot& plot);

// For a page: the legend is a row of names, each of which shows its line alone, and each mark shows
// its figures, all through CSS alone. `id` is unique in the page.
std::string to_html(const Plot& plot, const std::string& id);

}  // namespace qb

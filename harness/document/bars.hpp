// Draws values as horizontal bars with their intervals, as SVG for light and dark pages alike.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "util/estimate.hpp"

namespace qb {

struct Bar {
  std::string name;
  std::size_t style = 0;               // chooses its colour
  std::optional<Estimate> value = {};  // positive
  std::string text = {};               // stands at its end, or in its place
};

struct BarChart {
  std::string title;
  std::string axis_title;
  std::string (*label)(double) = nullptr;
  std::vector<Bar> bars = {};  // at least one has a value
};

std::string to_svg(const BarChart& chart);
std::string to_html(const BarChart& chart);

}  // namespace qb

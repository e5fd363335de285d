// What every chart has in common: its frame, its colours and its text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "util/estimate.hpp"

namespace qb {

// The classes c0 to c5 choose one.
constexpr std::size_t kColours = 6;

// On a page, a chart comes in two widths, of which the page shows one.
enum class Medium { kFile, kBroadPage, kNarrowPage };

// The start of an SVG element that suits light and dark pages. In a file, it shows its title.
std::string chart_start(Medium medium, double width, double height, const std::string& title);

std::string chart_text(double x, double y, std::string_view attributes, std::string_view content);

// In pixels, with room to spare for any usual font.
double width_of(std::string_view text);

// The text, or its start and its end if it is wider.
std::string fitted(const std::string& text, double width);

// None for one without an end, which cannot be drawn.
std::optional<Interval> drawable_interval(const Estimate& estimate);

}  // namespace qb

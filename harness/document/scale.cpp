#include "document/scale.hpp"

#include <algorithm>
#include <array>

namespace qb {

Scale::Scale(const std::vector<double>& values, bool logarithmic, double first_pixel,
             double last_pixel)
    : logarithmic_(logarithmic),
      low_(position(std::ranges::min(values))),
      high_(position(std::ranges::max(values))),
      first_pixel_(first_pixel),
      last_pixel_(last_pixel) {
  const double margin = std::max(0.04 * (high_ - low_), logarithmic ? 0.02 : 0.4);
  low_ -= margin;
  high_ += margin;
}

std::vector<double> Scale::ticks() const {
  constexpr std::array kRoundSteps{1.0, 2.0, 5.0, 10.0, 20.0};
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

}  // namespace qb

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

Scale Scale::of_steps(std::vector<double> values, double first_pixel, double last_pixel) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  Scale scale({0, static_cast<double>(values.size() - 1)}, false, first_pixel, last_pixel);
  scale.steps_ = std::move(values);
  return scale;
}

bool Scale::is_to_scale() const {
  bool adds = true;
  bool multiplies = true;
  for (std::size_t index = 2; index < steps_.size(); ++index) {
    const double middle = steps_[index - 1];
    adds &= std::abs(steps_[index - 2] + steps_[index] - 2 * middle) <= 1e-9 * std::abs(middle);
    multiplies &=
        std::abs(steps_[index - 2] * steps_[index] - middle * middle) <= 1e-9 * middle * middle;
  }
  return adds || multiplies;
}

double Scale::position(double value) const {
  if (!steps_.empty())
    return static_cast<double>(std::ranges::lower_bound(steps_, value) - steps_.begin());
  return logarithmic_ ? std::log10(value) : value;
}

std::vector<double> Scale::ticks() const {
  if (!steps_.empty()) return steps_;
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

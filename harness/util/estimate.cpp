#include "util/estimate.hpp"

namespace qb {

std::optional<double> Estimate::relative_error() const {
  if (!interval) return std::nullopt;
  return (interval->high - interval->low) / 2 / value;
}

Estimate Estimate::inverse() const {
  return {1 / value,
          interval ? std::optional(Interval{1 / interval->high, 1 / interval->low}) : std::nullopt};
}

Estimate Estimate::times(double factor) const {
  return {value * factor,
          interval ? std::optional(Interval{interval->low * factor, interval->high * factor})
                   : std::nullopt};
}

}  // namespace qb

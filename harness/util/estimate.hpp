// A figure with its confidence interval.
#pragma once

#include <optional>

namespace qb {

struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  double value = 0;
  std::optional<Interval> interval = {};  // none: too few samples

  // Half the interval's width, as a share of the value.
  std::optional<double> relative_error() const;

  Estimate inverse() const;
  Estimate times(double factor) const;
};

}  // namespace qb

// Maps values to pixels along one axis, and picks round values to label.
#pragma once

#include <cmath>
#include <vector>

namespace qb {

class Scale {
 public:
  // `values` is not empty, and is positive on a logarithmic scale. A linear one ticks whole
  // numbers.
  Scale(const std::vector<double>& values, bool logarithmic, double first_pixel, double last_pixel);

  double pixel(double value) const {
    return first_pixel_ + (position(value) - low_) / (high_ - low_) * (last_pixel_ - first_pixel_);
  }
  std::vector<double> ticks() const;

 private:
  double position(double value) const { return logarithmic_ ? std::log10(value) : value; }

  bool logarithmic_;
  double low_, high_;  // as positions, with a margin
  double first_pixel_, last_pixel_;
};

}  // namespace qb

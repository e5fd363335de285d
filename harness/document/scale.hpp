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

  // Only these values have a place on it, each one step from the next.
  static Scale of_steps(std::vector<double> values, double first_pixel, double last_pixel);

  // False if equal steps stand for neither equal differences nor equal factors.
  bool is_to_scale() const;

  double pixel(double value) const {
    return first_pixel_ + (position(value) - low_) / (high_ - low_) * (last_pixel_ - first_pixel_);
  }
  std::vector<double> ticks() const;

 private:
  double position(double value) const;

  std::vector<double> steps_;
  bool logarithmic_;
  double low_, high_;  // as positions, with a margin
  double first_pixel_, last_pixel_;
};

}  // namespace qb

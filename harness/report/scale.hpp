#pragma once

#include <vector>

namespace qb {

// Maps values to pixels along one axis, and picks round values to label.
class Scale {
 public:
  // `values` is not empty, and is positive on a logarithmic scale. A linear one ticks whole
  // numbers.
  Scale(const std::vector<double>& values, bool logarithmic, double first_pixel, double last_pixel);

  double pixel(double value) const;
  std::vector<double> ticks() const;

 private:
  double position(double value) const;

  bool logarithmic_;
  double low_, high_;  // as positions, with a margin
  double first_pixel_, last_pixel_;
};

}  // namespace qb

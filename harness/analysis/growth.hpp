// How a solver's time grows with N.
#pragma once

#include "model/run.hpp"
#include "util/estimate.hpp"

namespace qb {

struct TimeAt {
  double n = 0;
  double seconds = 0;
};

struct Growth {
  enum class Model { kExponential, kPolynomial };

  Model model = Model::kExponential;
  Estimate rate;  // the factor from one N to the next, or the exponent of N
  TimeAt last;    // the largest size of the fit
  // The size to estimate: the next N, or with a polynomial the next power of ten.
  std::optional<double> next_n = {};

  double seconds_at(double n) const;
};

// Fitted to the largest sizes of `times`, which rise in N. None unless they pin the rate down.
std::optional<Growth> growth_of(std::span<const TimeAt> times);

}  // namespace qb

// How a solver's time grows with N.
#pragma once

#include "model/run.hpp"

namespace qb {

struct TimeAt {
  double n = 0;
  double seconds = 0;
};

struct Growth {
  enum class Model { kExponential, kPolynomial };

  Model model = Model::kExponential;
  double rate = 0;  // the factor from one N to the next, or the exponent of N
  TimeAt next;      // an estimate for the next N, or with a polynomial for the next power of ten
};

// Fitted to the largest sizes of `times`, which rise in N. None if they follow neither model.
std::optional<Growth> growth_of(std::span<const TimeAt> times);

}  // namespace qb

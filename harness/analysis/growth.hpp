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
  double first_n = 0, last_n = 0;  // of the fit
};

// Fitted to the largest sizes of `times`, which rise in N. None if they follow neither model.
std::optional<Growth> growth_of(std::span<const TimeAt> times);

// The queens that a search places if it fills the rows in order, and tests each queen at once. None
// above N = 16.
std::optional<double> backtracking_nodes(double n);

// Of a count, beside the built-in methods that search that tree.
enum class Steepness { kUnclear, kLikeBacktracking, kSteeper, kGentler };
Steepness steepness_of(const Growth& growth);

// By how much a factor for each N may be off, if it was timed over these sizes.
double doubt_of_growth(double first_n, double last_n);

}  // namespace qb

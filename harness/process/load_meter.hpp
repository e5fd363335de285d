#pragma once

#include "io/stopwatch.hpp"

namespace qb {

// Measures how much of the machine is used by programs other than this one and its children.
class LoadMeter {
 public:
  LoadMeter();

  // From 0 to 1, over the latest stretch that was long enough to tell.
  double other_load();

 private:
  struct Totals {
    double busy = 0;  // seconds of all processors
    double all = 0;
    double own = 0;
  };

  static Totals read();

  Totals start_;
  Stopwatch clock_;
  double latest_ = 0;
};

}  // namespace qb

// Measures how much of the machine other programs use.
#pragma once

#include <optional>

#include "util/stopwatch.hpp"

namespace qb {

class LoadMeter {
 public:
  // From 0 to 1, over the latest stretch that was long enough to tell. `own_cpu_seconds` is the
  // processor time so far of all processes that do not count as others.
  double other_load(double own_cpu_seconds);

 private:
  struct Totals {  // in seconds of all processors
    double own = 0;
    double busy = 0;
    double all = 0;
  };
  static Totals read(double own_cpu_seconds);

  std::optional<Totals> start_;
  Stopwatch clock_;
  double latest_ = 0;
};

}  // namespace qb

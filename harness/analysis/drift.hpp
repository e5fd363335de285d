// Compares samples of separate runs, between which the speed of the machine has drifted.
#pragma once

#include "analysis/statistics.hpp"

namespace qb {

// The ratio of two cases' times from separate runs. Each time is taken relative to the calibration
// load beside it, and the interval is widened for what that cannot remove.
Estimate calibrated_ratio(std::span<const Sample> after, std::span<const Sample> before,
                          double risk);

// Whether `slow` takes over `limit` times as long as `fast`, judged without an interval: the worse
// a slowdown, the fewer samples fit in the budget.
bool is_unmistakably_slower(std::span<const Sample> slow, std::span<const Sample> fast,
                            double limit);

}  // namespace qb

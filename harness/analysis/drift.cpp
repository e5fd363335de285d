#include "analysis/drift.hpp"

#include <algorithm>
#include <cmath>

namespace qb {
namespace {

using Samples = std::span<const Sample>;
using Clock = double Sample::*;

// A solver's time goes with a power of the calibration load's: 1 when the clock rate changes, and
// up to 2.5 for a tight loop when a neighbour shares the core.
constexpr double kLeastPower = 1;
constexpr double kMostPower = 2.5;

struct Sensitivity {
  double power = 0;
  double doubt = 0;
};

Sensitivity powers_up_to(double most) {
  return {(kLeastPower + most) / 2, (most - kLeastPower) / 2};
}

// Even runs at one speed differ by this share, as in the layout of their memory.
constexpr double kLeastDoubt = 0.01;

bool both_have(Samples some, Samples others, Clock clock) {
  return std::ranges::min(values_of(some, clock)) > 0 &&
         std::ranges::min(values_of(others, clock)) > 0;
}

// Then the solver may have waited for a core. The load is too short to show that, but processor
// time leaves it out.
bool met_other_programs(Samples samples) {
  constexpr double kShare = 0.1;
  return std::ranges::max(samples, {}, &Sample::other_load).other_load > kShare;
}

double median(Samples samples, Clock clock) { return median_of(values_of(samples, clock)).value; }

// Between samples of one run that met the machine at clearly different speeds.
void add_slopes(Samples run, Clock clock, std::vector<double>& slopes) {
  constexpr std::size_t kMostSamples = 100;
  constexpr Interval kTellingGap{0.18, 0.45};  // less is noise, and more is a hiccup
  const std::size_t step = run.size() / kMostSamples + 1;
  for (std::size_t slow = 0; slow < run.size(); slow += step) {
    for (std::size_t fast = 0; fast < run.size(); fast += step) {
      const double gap = std::log(run[slow].calibration_ns / run[fast].calibration_ns);
      if (gap > kTellingGap.low && gap < kTellingGap.high)
        slopes.push_back(std::log(run[slow].*clock / run[fast].*clock) / gap);
    }
  }
}

// Noise in the load flattens the slopes. So a steep one is believed, a shallow one only bounds the
// power loosely, and a flat one says nothing.
Sensitivity sensitivity_of(Samples after, Samples before, Clock clock) {
  constexpr std::size_t kFewestSlopes = 10;
  constexpr double kFlat = 0.8;
  constexpr double kSteep = 1.9;
  constexpr double kDoubtOfSlope = 0.05;
  std::vector<double> slopes;
  add_slopes(after, clock, slopes);
  add_slopes(before, clock, slopes);
  if (slopes.size() < kFewestSlopes) return powers_up_to(kMostPower);
  const double slope = median_of(slopes).value;
  if (slope > kSteep) return {std::min(slope, kMostPower), kDoubtOfSlope};
  return powers_up_to(slope > kFlat ? std::min(slope + 1, kMostPower) : kMostPower);
}

std::vector<double> relative_times(Samples samples, Clock clock,
                                   double power = powers_up_to(kMostPower).power) {
  std::vector<double> times;
  for (const Sample& sample : samples)
    times.push_back(sample.*clock / std::pow(sample.calibration_ns, power));
  return times;
}

Estimate ratio_by(Clock clock, Samples after, Samples before, double risk) {
  const Sensitivity sensitivity = sensitivity_of(after, before, clock);
  Estimate ratio = unpaired_ratio(relative_times(after, clock, sensitivity.power),
                                  relative_times(before, clock, sensitivity.power), risk);
  if (!ratio.interval) return ratio;
  const double drift = std::abs(
      std::log(median(after, &Sample::calibration_ns) / median(before, &Sample::calibration_ns)));
  const double doubt = std::exp(kLeastDoubt + sensitivity.doubt * drift);
  ratio.interval = Interval{ratio.interval->low / doubt, ratio.interval->high * doubt};
  return ratio;
}

}  // namespace

Estimate calibrated_ratio(Samples after, Samples before, double risk) {
  if (!both_have(after, before, &Sample::calibration_ns))
    return {median(after, &Sample::wall_ns) / median(before, &Sample::wall_ns)};
  Estimate ratio = ratio_by(&Sample::wall_ns, after, before, risk);
  const bool was_busy = met_other_programs(after) || met_other_programs(before);
  if (!ratio.interval || !was_busy || !both_have(after, before, &Sample::cpu_ns)) return ratio;
  const Interval by_processor = *ratio_by(&Sample::cpu_ns, after, before, risk).interval;
  ratio.interval = Interval{std::min(ratio.interval->low, by_processor.low),
                            std::max(ratio.interval->high, by_processor.high)};
  return ratio;
}

bool is_unmistakably_slower(Samples slow, Samples fast, double limit) {
  const auto is_larger = [&](Clock clock) {
    return is_unmistakably_larger(values_of(slow, clock), values_of(fast, clock), limit);
  };
  // A hiccup or a wait for a core can multiply a short sample.
  constexpr double kLongNs = 1e8;
  constexpr std::size_t kFewestShortSamples = 3;
  if (std::ranges::min(values_of(slow, &Sample::wall_ns)) < kLongNs &&
      (slow.size() < kFewestShortSamples ||
       (met_other_programs(slow) && !is_larger(&Sample::cpu_ns))))
    return false;
  if (!is_larger(&Sample::wall_ns)) return false;
  return !both_have(slow, fast, &Sample::calibration_ns) ||
         is_unmistakably_larger(relative_times(slow, &Sample::wall_ns),
                                relative_times(fast, &Sample::wall_ns), limit);
}

}  // namespace qb

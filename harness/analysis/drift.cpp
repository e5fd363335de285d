#include "analysis/drift.hpp"

#include <algorithm>
#include <cmath>

namespace qb {
namespace {

// Even runs at one speed differ by this share, as in the layout of their memory.
constexpr double kLeastDoubt = 0.01;

bool is_calibrated(std::span<const Sample> samples) {
  return std::ranges::all_of(samples, [](const Sample& each) { return each.calibration_ns > 0; });
}

// A solver's time goes with this power of the calibration load's. A busy neighbour on the core may
// slow a tight loop twice as much as it slows the load.
struct Sensitivity {
  double power = 1;
  double doubt = 0.5;  // how far off the power may be
};

// The slopes between samples of one run that met the machine at clearly different speeds.
void add_slopes(std::span<const Sample> run, std::vector<double>& slopes) {
  constexpr std::size_t kMostSamples = 60;
  // As logarithms. A narrower gap is noise in the load, and a wider one means that it was held up.
  constexpr Interval kTellingGaps{0.18, 0.4};
  const std::vector<Sample> samples = thinned(run, kMostSamples);
  for (const Sample& slow : samples) {
    for (const Sample& fast : samples) {
      const double gap = std::log(slow.calibration_ns / fast.calibration_ns);
      if (gap > kTellingGaps.low && gap < kTellingGaps.high)
        slopes.push_back(std::log(slow.wall_ns / fast.wall_ns) / gap);
    }
  }
}

// Noise in the load flattens the slopes, so only a steep median is believed.
Sensitivity sensitivity_of(std::span<const Sample> after, std::span<const Sample> before) {
  constexpr std::size_t kFewestSlopes = 10;
  constexpr Interval kBelievedPowers{1.5, 3};
  constexpr double kDoubtOfAFit = 0.05;
  std::vector<double> slopes;
  add_slopes(after, slopes);
  add_slopes(before, slopes);
  const double power = slopes.size() < kFewestSlopes ? 0 : median_of(slopes).value;
  if (power <= kBelievedPowers.low) return {};
  return {std::min(power, kBelievedPowers.high), kDoubtOfAFit};
}

std::vector<double> relative_times(std::span<const Sample> samples, double power = 1) {
  std::vector<double> times;
  for (const Sample& sample : samples)
    times.push_back(sample.wall_ns / std::pow(sample.calibration_ns, power));
  return times;
}

}  // namespace

Estimate calibrated_ratio(std::span<const Sample> after, std::span<const Sample> before,
                          double risk) {
  const auto median = [](std::span<const Sample> samples, double Sample::* member) {
    return median_of(values_of(samples, member)).value;
  };
  if (!is_calibrated(after) || !is_calibrated(before))
    return {median(after, &Sample::wall_ns) / median(before, &Sample::wall_ns)};
  const Sensitivity sensitivity = sensitivity_of(after, before);
  Estimate ratio = unpaired_ratio(relative_times(after, sensitivity.power),
                                  relative_times(before, sensitivity.power), risk);
  if (!ratio.interval) return ratio;
  const double drift = std::abs(
      std::log(median(after, &Sample::calibration_ns) / median(before, &Sample::calibration_ns)));
  const double doubt = std::exp(kLeastDoubt + sensitivity.doubt * drift);
  ratio.interval = Interval{ratio.interval->low / doubt, ratio.interval->high * doubt};
  return ratio;
}

bool is_unmistakably_slower(std::span<const Sample> slow, std::span<const Sample> fast,
                            double limit) {
  // One or two short samples prove nothing, as a hiccup can multiply them.
  constexpr std::size_t kFewestShortSamples = 3;
  constexpr double kLongNs = 1e8;
  const std::vector<double> times = values_of(slow, &Sample::wall_ns);
  if (times.size() < kFewestShortSamples && std::ranges::min(times) < kLongNs) return false;
  if (!is_unmistakably_larger(times, values_of(fast, &Sample::wall_ns), limit)) return false;
  return !is_calibrated(slow) || !is_calibrated(fast) ||
         is_unmistakably_larger(relative_times(slow), relative_times(fast), limit);
}

}  // namespace qb

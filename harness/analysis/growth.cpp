#include "analysis/growth.hpp"

#include <array>
#include <cmath>

namespace qb {
namespace {

// Small boards show only fixed costs. An odd number of sizes cancels a difference between odd and
// even boards.
constexpr std::size_t kFittedSizes = 5;

// The least R squared of a fit. The erratic times of a search that depends on luck fall short of
// it.
constexpr double kMinFit = 0.95;

struct Line {
  double slope = 0;
  double fit = 0;
};

// Least squares of the logarithm of the time on `scale(n)`.
Line fit(std::span<const TimeAt> times, double (*scale)(double)) {
  double mean_x = 0;
  double mean_y = 0;
  for (const TimeAt& each : times) {
    mean_x += scale(each.n) / static_cast<double>(times.size());
    mean_y += std::log(each.seconds) / static_cast<double>(times.size());
  }
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (const TimeAt& each : times) {
    const double x = scale(each.n) - mean_x;
    const double y = std::log(each.seconds) - mean_y;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  return {xy / xx, yy > 0 ? xy * xy / (xx * yy) : 0};
}

}  // namespace

std::optional<Growth> growth_of(std::span<const TimeAt> times) {
  times = times.last(std::min(times.size(), kFittedSizes));
  if (times.size() < 2) return std::nullopt;
  const TimeAt last = times.back();
  // Two points fit anything, so they count only as neighbours, where the factor is a plain fact.
  if (times.size() == 2 && last.n - times.front().n > 1) return std::nullopt;
  // Less growth than this may be noise in a fixed cost.
  if (last.seconds < 2 * times.front().seconds) return std::nullopt;
  const Line exponential = fit(times, [](double n) { return n; });
  const Line polynomial = fit(times, [](double n) { return std::log(n); });
  // Over a narrow range the two cannot be told apart, and an exponent of 4 or more is taken as
  // exponential.
  const bool is_polynomial =
      last.n >= 2 * times.front().n && polynomial.fit > exponential.fit && polynomial.slope < 4;
  const Line& line = is_polynomial ? polynomial : exponential;
  if (line.fit < kMinFit || line.slope <= 0) return std::nullopt;
  if (is_polynomial) {
    const double next = std::pow(10, std::round(std::log10(last.n)) + 1);
    return Growth{Growth::Model::kPolynomial,
                  line.slope,
                  {next, last.seconds * std::pow(next / last.n, line.slope)}};
  }
  return Growth{Growth::Model::kExponential,
                std::exp(line.slope),
                {last.n + 1, last.seconds * std::exp(line.slope)}};
}

}  // namespace qb

#include "analysis/growth.hpp"

#include <array>
#include <cmath>

#include "analysis/statistics.hpp"

namespace qb {
namespace {

// Small boards show only fixed costs. An odd number of sizes cancels a difference between odd and
// even boards.
constexpr std::size_t kFittedSizes = 5;

// The widest margin of a slope, as a share of it, with which growth is stated. The erratic times of
// a search that depends on luck exceed it.
constexpr double kMaxMargin = 0.25;

struct Line {
  double slope = 0;
  double margin = 0;
  double residuals = 0;  // the sum of their squares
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
  const std::size_t degrees = times.size() - 2;
  const double residuals = std::max(0.0, yy - xy * xy / xx);
  return {xy / xx,
          student_factor(degrees) * std::sqrt(residuals / static_cast<double>(degrees) / xx),
          residuals};
}

}  // namespace

std::optional<Growth> growth_of(std::span<const TimeAt> times) {
  times = times.last(std::min(times.size(), kFittedSizes));
  if (times.size() < 3) return std::nullopt;  // two points fit anything
  const TimeAt last = times.back();
  // Less growth than this may be noise in a fixed cost.
  if (last.seconds < 2 * times.front().seconds) return std::nullopt;
  const Line exponential = fit(times, [](double n) { return n; });
  const Line polynomial = fit(times, [](double n) { return std::log(n); });
  // Over a narrow range the two cannot be told apart, and an exponent of 4 or more is taken as
  // exponential.
  const bool is_polynomial = last.n >= 2 * times.front().n &&
                             polynomial.residuals < exponential.residuals && polynomial.slope < 4;
  const auto [slope, margin, residuals] = is_polynomial ? polynomial : exponential;
  if (slope <= 0 || margin > kMaxMargin * slope) return std::nullopt;
  if (is_polynomial)
    return Growth{Growth::Model::kPolynomial,
                  {slope, Interval{slope - margin, slope + margin}},
                  last,
                  std::pow(10, std::round(std::log10(last.n)) + 1)};
  // A factor that would be printed as 1.0 only comes from sizes that lie far apart.
  if (std::exp(slope - margin) < 1.05) return std::nullopt;
  return Growth{Growth::Model::kExponential,
                {std::exp(slope), Interval{std::exp(slope - margin), std::exp(slope + margin)}},
                last,
                last.n + 1};
}

double Growth::seconds_at(double n) const {
  return last.seconds * (model == Model::kPolynomial ? std::pow(n / last.n, rate.value)
                                                     : std::pow(rate.value, n - last.n));
}

}  // namespace qb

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
                  {next, last.seconds * std::pow(next / last.n, line.slope)},
                  times.front().n,
                  last.n};
  }
  return Growth{Growth::Model::kExponential,
                std::exp(line.slope),
                {last.n + 1, last.seconds * std::exp(line.slope)},
                times.front().n,
                last.n};
}

std::optional<double> backtracking_nodes(double n) {
  // OEIS A319284, without the empty board.
  constexpr auto kNodes =
      std::to_array<double>({0, 1, 2, 5, 16, 53, 152, 551, 2056, 8393, 35'538, 166'925, 856'188,
                             4'674'889, 27'358'552, 171'129'071, 1'141'190'302});
  const auto index = static_cast<std::size_t>(n);
  return index < kNodes.size() ? std::optional(kNodes[index]) : std::nullopt;
}

double doubt_of_growth(double first_n, double last_n) {
  // The machine's speed can change by a factor of 2 between two sizes, and a start-up varies too.
  constexpr double kMostNoise = 3;
  return std::pow(kMostNoise, 1 / (last_n - first_n));
}

Steepness steepness_of(const Growth& growth) {
  const auto nodes = backtracking_nodes(growth.last_n);
  if (growth.model != Growth::Model::kExponential || !nodes) return Steepness::kUnclear;
  const double steps = growth.last_n - growth.first_n;
  // The cost of a node is constant with bit masks, and grows as N squared with one column per row.
  const double least = std::pow(*nodes / *backtracking_nodes(growth.first_n), 1 / steps);
  const double most = least * std::pow(growth.last_n / growth.first_n, 2 / steps);
  const double doubt = doubt_of_growth(growth.first_n, growth.last_n);
  if (growth.rate > most * doubt) return Steepness::kSteeper;
  if (growth.rate < least / doubt) return Steepness::kGentler;
  const double close = std::sqrt(doubt);
  return steps > 1 && growth.rate > least / close && growth.rate < most * close
             ? Steepness::kLikeBacktracking
             : Steepness::kUnclear;
}

}  // namespace qb

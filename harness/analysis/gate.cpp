#include "analysis/gate.hpp"

namespace qb {
namespace {

// A verdict is sought after every round, and each look is another chance to err. In simulation,
// this alpha for one look gives about 1% for all of them, at a true ratio of exactly the limit.
constexpr double kAlphaPerLook = 0.004;

constexpr std::size_t kMaxPairs = 400;

}  // namespace

Gate::Gate(double max_ratio, std::size_t cases)
    : max_ratio_(max_ratio),
      alpha_(kAlphaPerLook / static_cast<double>(std::max<std::size_t>(cases, 1))) {}

Gate::Verdict Gate::verdict(std::span<const Sample> solver,
                            std::span<const Sample> baseline) const {
  const std::vector<double> ratios = paired_ratios(solver, baseline);
  if (ratios.size() < min_samples_for_interval(alpha_)) return Verdict::kTooFewPairs;
  const Interval interval = *ratio(solver, baseline).interval;
  if (interval.low > max_ratio_) return Verdict::kSurelySlower;
  if (interval.high <= max_ratio_) return Verdict::kWithin;
  return ratios.size() < kMaxPairs ? Verdict::kUndecided : Verdict::kCannotTell;
}

Estimate Gate::ratio(std::span<const Sample> solver, std::span<const Sample> baseline) const {
  // The many late looks get a smaller share of the risk.
  constexpr std::size_t kEarlyLooks = 50;
  const std::vector<double> ratios = paired_ratios(solver, baseline);
  return median_of(ratios, ratios.size() > kEarlyLooks ? alpha_ / 2 : alpha_);
}

bool is_gated(const Benchmark& benchmark, const Case& each) {
  return benchmark.settings.max_ratio && each.label != benchmark.baseline;
}

std::size_t gated_cases(const Plan& plan) {
  return static_cast<std::size_t>(std::ranges::count_if(plan.cases, [&](const Case& each) {
    return is_gated(plan.benchmarks[each.benchmark], each);
  }));
}

}  // namespace qb

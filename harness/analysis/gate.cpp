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

Gate::Verdict Gate::verdict(const Observations& solver, const Observations& baseline) const {
  const std::vector<double> ratios = paired_ratios(solver, baseline);
  // More rounds bring no more seeds.
  if (solver.are_of_listed_seeds() || baseline.are_of_listed_seeds())
    return verdict_on(ratio(solver, baseline).interval);
  if (ratios.size() < min_samples_for_interval(alpha_)) return Verdict::kTooFewPairs;
  const Verdict so_far = verdict_on(ratio(solver, baseline).interval);
  return so_far == Verdict::kCannotTell && ratios.size() < kMaxPairs ? Verdict::kUndecided : so_far;
}

Gate::Verdict Gate::verdict(const std::vector<double>& exact_ratios) const {
  return verdict_on(median_of_exact(exact_ratios, alpha_).interval);
}

Gate::Verdict Gate::verdict_on(const std::optional<Interval>& interval) const {
  if (interval && interval->low > max_ratio_) return Verdict::kSurelySlower;
  return interval && interval->high <= max_ratio_ ? Verdict::kWithin : Verdict::kCannotTell;
}

Estimate Gate::ratio(const Observations& solver, const Observations& baseline) const {
  // The many late looks get a smaller share of the risk.
  constexpr std::size_t kEarlyLooks = 50;
  const std::vector<double> ratios = paired_ratios(solver, baseline);
  return median_of(ratios, ratios.size() > kEarlyLooks ? alpha_ / 2 : alpha_);
}

bool is_gated(const Benchmark& benchmark, const Case& each) {
  return benchmark.settings.max_ratio && each.label != benchmark.baseline && !each.is_only_checked;
}

std::size_t gated_cases(const Plan& plan) {
  std::size_t count = 0;
  for (const auto [first, end] : groups_of(plan)) {
    for (std::size_t index = first; index < end; ++index) {
      const Case& each = plan.cases[index];
      if (is_gated(plan.benchmarks[each.benchmark], each) &&
          (index == first || !differ_only_in_seed(each, plan.cases[index - 1])))
        ++count;
    }
  }
  return count;
}

}  // namespace qb

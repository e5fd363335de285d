#include "analysis/comparison.hpp"

#include <array>
#include <cmath>
#include <functional>

#include "analysis/pools.hpp"

namespace qb {
namespace {

using Samples = std::span<const Sample>;
using Clock = double Sample::*;

// A solver's time goes with a power of the calibration load's: 1 when the clock rate changes, and
// up to 2.5 for a tight loop when a neighbour shares the core. A verdict must hold for both.
constexpr std::array kPowers{1.0, 2.5};

// Even runs at one speed differ by this share, as in the layout of their memory.
constexpr double kMinUncertainty = 0.01;

bool both_have(Samples some, Samples others, Clock clock) {
  return std::ranges::min(values_of(some, clock)) > 0 &&
         std::ranges::min(values_of(others, clock)) > 0;
}

// Other programs were running, so the wall time may include waiting for a core. The calibration
// load is too short to show that, but processor time leaves it out.
bool ran_under_load(Samples samples) {
  constexpr double kShare = 0.1;
  return std::ranges::max(samples, {}, &Sample::other_load).other_load > kShare;
}

std::vector<double> relative_times(Samples samples, Clock clock, double power) {
  std::vector<double> times;
  for (const Sample& sample : samples)
    times.push_back(sample.*clock / std::pow(sample.calibration_ns, power));
  return times;
}

// Whether `slow` takes over `limit` times as long as `fast`, judged without an interval: a large
// slowdown leaves too few samples within the budget for one.
bool is_far_slower(Samples slow, Samples fast, double limit) {
  const auto is_larger = [&](Clock clock) {
    return is_far_larger(values_of(slow, clock), values_of(fast, clock), limit);
  };
  // An outlier or a wait for a core can multiply a short sample.
  constexpr double kLongNs = 1e8;
  constexpr std::size_t kMinShortSamples = 3;
  if (std::ranges::min(values_of(slow, &Sample::wall_ns)) < kLongNs &&
      (slow.size() < kMinShortSamples || (ran_under_load(slow) && !is_larger(&Sample::cpu_ns))))
    return false;
  if (!is_larger(&Sample::wall_ns)) return false;
  return !both_have(slow, fast, &Sample::calibration_ns) ||
         std::ranges::all_of(kPowers, [&](double power) {
           return is_far_larger(relative_times(slow, &Sample::wall_ns, power),
                                relative_times(fast, &Sample::wall_ns, power), limit);
         });
}

// `ratio_by` gives the ratio on one clock, with each time relative to a power of the load's.
Estimate corrected(Samples after, Samples before,
                   const std::function<Estimate(Clock, double power)>& ratio_by) {
  if (!both_have(after, before, &Sample::calibration_ns))
    return {ratio_by(&Sample::wall_ns, 0).value};
  Estimate ratio = ratio_by(&Sample::wall_ns, kPowers.front());
  if (!ratio.interval) return ratio;
  std::vector<Clock> clocks{&Sample::wall_ns};
  if ((ran_under_load(after) || ran_under_load(before)) &&
      both_have(after, before, &Sample::cpu_ns))
    clocks.push_back(&Sample::cpu_ns);
  for (const Clock clock : clocks) {
    for (const double power : kPowers) {
      const Interval other = *ratio_by(clock, power).interval;
      ratio.interval->low = std::min(ratio.interval->low, other.low / (1 + kMinUncertainty));
      ratio.interval->high = std::max(ratio.interval->high, other.high * (1 + kMinUncertainty));
    }
  }
  return ratio;
}

// The samples that two runs took with each seed that both tried. A seed that failed has none.
class SharedSeeds {
 public:
  SharedSeeds(const Result& after, const Result& before) {
    const BySeed earlier = samples_by_seed(before, all_before_);
    for (const auto& [seed, samples] : samples_by_seed(after, all_after_)) {
      if (earlier.contains(seed)) pairs_.emplace_back(samples, earlier.at(seed));
    }
  }

  // None if no time can be compared.
  std::optional<Estimate> ratio(double alpha) const {
    if (pairs_.empty()) return std::nullopt;
    const Estimate ratio = corrected(all_after_, all_before_, [&](Clock clock, double power) {
      const auto time = [&](Samples samples) {
        return samples.empty() ? HUGE_VAL : median_of(relative_times(samples, clock, power)).value;
      };
      std::vector<double> ratios;
      ratios.reserve(pairs_.size());
      for (const auto& [after, before] : pairs_)
        ratios.push_back(ratio_of(time(after), time(before)));
      return median_of(ratios, alpha);
    });
    return std::isnormal(ratio.value) ? std::optional(ratio) : std::nullopt;
  }

  // The median of 1 for each seed that fails only now, and -1 for each that failed only before.
  Estimate change_in_failures(double alpha) const {
    std::vector<double> signs;
    for (const auto& [after, before] : pairs_) {
      if (after.empty() != before.empty()) signs.push_back(after.empty() ? 1 : -1);
    }
    return signs.empty() ? Estimate() : median_of(signs, alpha);
  }

 private:
  using BySeed = std::map<std::uint64_t, std::vector<Sample>>;

  static BySeed samples_by_seed(const Result& pool, std::vector<Sample>& all) {
    BySeed by_seed;
    for (const Result* member : pool.members) {
      const std::uint64_t planned = member->planned->problem.seed;
      for (const FailedSeed& failed : member->failed_seeds) by_seed[failed.seed];
      if (!member->timing && member->outcome != nullptr) by_seed[planned];
      for (const Sample& sample : member->timing ? member->timing->samples : Samples())
        by_seed[sample.seed.value_or(planned)].push_back(all.emplace_back(sample));
    }
    return by_seed;
  }

  std::vector<Sample> all_after_, all_before_;
  std::vector<std::pair<std::vector<Sample>, std::vector<Sample>>> pairs_;
};

using Verdict = Change::Verdict;

// The chance of any false verdict in a whole comparison.
constexpr double kFamilyAlpha = 0.01;

bool is_measured(const Result* result) { return result != nullptr && result->is_solved(); }

bool has_error(const Result* result) {
  return result != nullptr && (result->has_error() || result->contradicted_by != nullptr);
}

bool is_same_problem(const Case& before, const Case& after) {
  return before.problem.task == after.problem.task && before.problem.n == after.problem.n &&
         before.constraints_checksum == after.constraints_checksum;
}

Verdict verdict_on(const std::optional<Interval>& interval, double threshold) {
  const double limit = 1 + threshold;
  if (!interval) return Verdict::kCannotTell;
  if (interval->low > limit) return Verdict::kSlower;
  if (interval->high < 1 / limit) return Verdict::kFaster;
  return interval->low >= 1 / limit && interval->high <= limit ? Verdict::kSame
                                                               : Verdict::kCannotTell;
}

void judge_times(Change& change, double threshold, double alpha) {
  const Samples before = change.before->timing->samples;
  const Samples after = change.after->timing->samples;
  change.ratio = calibrated_ratio(after, before, alpha);
  change.verdict = verdict_on(change.ratio->interval, threshold);
  if (change.ratio->interval) return;
  if (is_far_slower(after, before, 1 + threshold)) change.verdict = Verdict::kSlower;
  if (is_far_slower(before, after, 1 + threshold)) change.verdict = Verdict::kFaster;
}

void judge_measured(Change& change, Thresholds thresholds, double alpha) {
  const Result& before = *change.before;
  const Result& after = *change.after;
  Estimate failures;
  if (before.seeds_tried > 0 || after.seeds_tried > 0) {
    const SharedSeeds seeds(after, before);
    change.ratio = seeds.ratio(alpha);
    if (change.ratio) change.verdict = verdict_on(change.ratio->interval, thresholds.time);
    failures = seeds.change_in_failures(alpha);
  } else {
    judge_times(change, thresholds.time, alpha);
  }
  if (const std::vector<double> ratios = instruction_ratios(after, before); !ratios.empty()) {
    const Estimate counted = median_of_exact(ratios, alpha);
    change.instruction_ratio = counted.value;
    change.verdict = verdict_on(counted.interval, thresholds.instructions);
  }
  if (failures.interval && failures.interval->low > 0) change.verdict = Verdict::kBroken;
  if ((!after.is_ranked() || failures.value > 0) && !change.fails())
    change.verdict = Verdict::kCannotTell;
}

// If the two runs gave different answers, one is wrong, even without a reference.
bool has_another_answer(const Change& change) {
  return change.before->timing && change.after->timing && !is_measured(change.after) &&
         change.before->outcome->answer != change.after->outcome->answer;
}

// For a case without two times to compare.
Verdict verdict_on_statuses(const Change& change) {
  if (change.after == nullptr) return Verdict::kMissing;
  if (has_error(change.after) && !has_error(change.before)) return Verdict::kBroken;
  if (change.before == nullptr) return Verdict::kNew;
  if (has_another_answer(change)) return Verdict::kBroken;
  // A size that is only checked passes without a time.
  const auto is_sound = [](const Result* each) {
    return is_measured(each) || (each->planned->is_only_checked && each->has_passed());
  };
  if (is_sound(change.before) == is_sound(change.after)) return Verdict::kUntimed;
  return is_sound(change.after) ? Verdict::kFixed : Verdict::kBroken;
}

void judge(Change& change, Thresholds thresholds, double alpha) {
  if (change.before != nullptr && change.after != nullptr &&
      !is_same_problem(*change.before->planned, *change.after->planned)) {
    change.verdict = Verdict::kOtherProblem;
  } else if (is_measured(change.before) && is_measured(change.after)) {
    judge_measured(change, thresholds, alpha);
  } else {
    change.verdict = verdict_on_statuses(change);
  }
}

}  // namespace

Estimate calibrated_ratio(Samples after, Samples before, double alpha) {
  return corrected(after, before, [&](Clock clock, double power) {
    return unpaired_ratio(relative_times(after, clock, power), relative_times(before, clock, power),
                          alpha);
  });
}

Comparison::Comparison(const Run& before, const Run& after, Thresholds thresholds)
    : old_run(before),
      new_run(after),
      old_results(results_of(before)),
      new_results(results_of(after)),
      old_pools(pools_of(before.header.plan, old_results)),
      new_pools(pools_of(after.header.plan, new_results)) {
  std::map<std::string, std::size_t> positions;
  const auto enter = [&](const Run& run, const std::vector<Result>& results,
                         const Result* Change::* side) {
    for (const Result& result : results) {
      if (result.outcome == nullptr) continue;
      const auto [position, is_new] =
          positions.try_emplace(identity_of(run.header.plan, result), changes.size());
      if (is_new) changes.emplace_back();
      changes[position->second].*side = &result;
      matched += is_new ? 0 : 1;
    }
  };
  enter(old_run, old_pools, &Change::before);
  enter(new_run, new_pools, &Change::after);

  const auto timed = std::ranges::count_if(changes, [](const Change& each) {
    return is_measured(each.before) && is_measured(each.after);
  });
  for (Change& change : changes)
    judge(change, thresholds, kFamilyAlpha / std::max(1.0, static_cast<double>(timed)));
}

bool Comparison::passes() const {
  return matched > 0 && std::ranges::none_of(changes, &Change::fails);
}

}  // namespace qb

#include "analysis/comparison.hpp"

#include <array>
#include <cmath>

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

double median(Samples samples, Clock clock) { return median_of(values_of(samples, clock)).value; }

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

Verdict verdict_on_times(const Change& change, double limit) {
  const auto counted = change.instruction_ratio;
  if (const auto interval = counted ? Interval{*counted, *counted} : change.ratio->interval) {
    if (interval->low > limit) return Verdict::kSlower;
    if (interval->high < 1 / limit) return Verdict::kFaster;
    return interval->low >= 1 / limit && interval->high <= limit ? Verdict::kSame
                                                                 : Verdict::kCannotTell;
  }
  const std::span<const Sample> before = change.before->timing->samples;
  const std::span<const Sample> after = change.after->timing->samples;
  if (is_far_slower(after, before, limit)) return Verdict::kSlower;
  return is_far_slower(before, after, limit) ? Verdict::kFaster : Verdict::kCannotTell;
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
  if (is_measured(change.before) || has_another_answer(change)) return Verdict::kBroken;
  return is_measured(change.after) ? Verdict::kFixed : Verdict::kUntimed;
}

void judge(Change& change, Thresholds thresholds, double alpha) {
  if (change.before != nullptr && change.after != nullptr &&
      !is_same_problem(*change.before->planned, *change.after->planned)) {
    change.verdict = Verdict::kOtherProblem;
  } else if (is_measured(change.before) && is_measured(change.after)) {
    change.ratio =
        calibrated_ratio(change.after->timing->samples, change.before->timing->samples, alpha);
    change.instruction_ratio = instruction_ratio_of(*change.after, *change.before);
    change.verdict = verdict_on_times(
        change, 1 + (change.instruction_ratio ? thresholds.instructions : thresholds.time));
    if (!change.after->is_ranked() && !change.fails()) change.verdict = Verdict::kCannotTell;
  } else {
    change.verdict = verdict_on_statuses(change);
  }
}

}  // namespace

Estimate calibrated_ratio(Samples after, Samples before, double alpha) {
  if (!both_have(after, before, &Sample::calibration_ns))
    return {median(after, &Sample::wall_ns) / median(before, &Sample::wall_ns)};
  const auto ratio_by = [&](Clock clock, double power) {
    return unpaired_ratio(relative_times(after, clock, power), relative_times(before, clock, power),
                          alpha);
  };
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

Comparison::Comparison(const Run& before, const Run& after, Thresholds thresholds)
    : old_run(before),
      new_run(after),
      old_results(results_of(before)),
      new_results(results_of(after)) {
  std::map<std::string, std::size_t> positions;
  const auto enter = [&](const Run& run, const std::vector<Result>& results,
                         const Result* Change::* side) {
    for (const Result& result : results) {
      if (result.outcome == nullptr) continue;
      const auto [position, is_new] =
          positions.try_emplace(identity_of(run.header.plan, *result.planned), changes.size());
      if (is_new) changes.emplace_back();
      changes[position->second].*side = &result;
      matched += is_new ? 0 : 1;
    }
  };
  enter(old_run, old_results, &Change::before);
  enter(new_run, new_results, &Change::after);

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

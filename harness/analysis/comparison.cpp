#include "analysis/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "text/words.hpp"

namespace qb {
namespace {

using Verdict = Change::Verdict;

// The chance of any false verdict in a whole comparison.
constexpr double kRisk = 0.01;

constexpr double kLeastDoubt = 0.01;

bool is_calibrated(std::span<const Sample> samples) {
  return std::ranges::all_of(samples, [](const Sample& each) { return each.calibration_ns > 0; });
}

// A solver's time goes with this power of the calibration load's. A busy neighbour on the core may
// slow a tight loop twice as much as it slows the load.
struct Sensitivity {
  double power = 1;
  double doubt = 0.5;
};

// The median slope between samples of one run that met the machine at clearly different speeds.
// Noise in the load flattens the slopes, so only a steep one is believed.
Sensitivity sensitivity_of(std::span<const Sample> after, std::span<const Sample> before) {
  std::vector<double> slopes;
  for (const std::span<const Sample> run : {after, before}) {
    const std::size_t step = run.size() / 60 + 1;
    for (std::size_t slow = 0; slow < run.size(); slow += step) {
      for (std::size_t fast = 0; fast < run.size(); fast += step) {
        const double gap = std::log(run[slow].calibration_ns / run[fast].calibration_ns);
        if (gap > 0.18 && gap < 0.4)
          slopes.push_back(std::log(run[slow].wall_ns / run[fast].wall_ns) / gap);
      }
    }
  }
  const double power = slopes.size() < 10 ? 0 : median_of(slopes).value;
  return power > 1.5 ? Sensitivity{std::min(power, 3.0), 0.05} : Sensitivity{};
}

std::vector<double> relative_times(std::span<const Sample> samples, double power = 1) {
  std::vector<double> times;
  for (const Sample& sample : samples)
    times.push_back(sample.wall_ns / std::pow(sample.calibration_ns, power));
  return times;
}

bool is_measured(const Result* result) {
  return result != nullptr && result->has(Status::kOk) && result->timing;
}

// The worse a slowdown, the fewer samples fit in the budget, so it must not need an interval. A
// lone short sample proves nothing, as one hiccup can multiply it.
bool is_unmistakably_slower(const Timing& slow, const Timing& fast, double limit) {
  constexpr double kGap = 2;
  constexpr double kLongNs = 1e8;
  if (slow.samples.size() < 3 && slow.min_ns < kLongNs) return false;
  const bool calibrated = is_calibrated(slow.samples) && is_calibrated(fast.samples);
  return slow.min_ns > kGap * limit * fast.median_ns.value &&
         (!calibrated || std::ranges::min(relative_times(slow.samples)) >
                             kGap * limit * median_of(relative_times(fast.samples)).value);
}

bool is_faulty(const Result* result) {
  return result != nullptr &&
         (is_fault(result->outcome->status) || result->contradicted_by != nullptr);
}

bool is_same_problem(const Case& before, const Case& after) {
  return before.problem.task == after.problem.task && before.problem.n == after.problem.n &&
         before.constraints_checksum == after.constraints_checksum;
}

void judge_times(Change& change, double limit, double risk) {
  change.ratio =
      calibrated_ratio(change.after->timing->samples, change.before->timing->samples, risk);
  if (!change.ratio->interval) {
    if (is_unmistakably_slower(*change.before->timing, *change.after->timing, limit))
      change.verdict = Verdict::kFaster;
    change.fails = is_unmistakably_slower(*change.after->timing, *change.before->timing, limit);
    if (change.fails) change.verdict = Verdict::kSlower;
    return;
  }
  const auto [low, high] = *change.ratio->interval;
  if (low >= 1 / limit && high <= limit) {
    change.verdict = Verdict::kSame;
  } else if (low > 1) {
    change.verdict = Verdict::kSlower;
  } else if (high < 1) {
    change.verdict = Verdict::kFaster;
  }
  change.fails = low > limit;
}

// For a case without two times to compare.
Verdict verdict_on_statuses(const Change& change) {
  if (change.after == nullptr) return Verdict::kMissing;
  if (is_faulty(change.after) && !is_faulty(change.before)) return Verdict::kBroken;
  if (change.before == nullptr) return Verdict::kNew;
  if (is_measured(change.before)) return Verdict::kBroken;
  return is_measured(change.after) ? Verdict::kFixed : Verdict::kUntimed;
}

void judge(Change& change, double limit, double risk) {
  const bool differs = change.before != nullptr && change.after != nullptr &&
                       !is_same_problem(*change.before->planned, *change.after->planned);
  if (!differs && is_measured(change.before) && is_measured(change.after))
    return judge_times(change, limit, risk);
  change.verdict = differs ? Verdict::kOtherProblem : verdict_on_statuses(change);
  change.fails =
      differs || change.verdict == Verdict::kMissing || change.verdict == Verdict::kBroken;
}

std::vector<std::string> differences(const RunHeader& before, const RunHeader& after) {
  std::vector<std::string> found;
  const auto check = [&](const char* what, const std::string& old_text,
                         const std::string& new_text) {
    if (old_text != new_text)
      found.push_back(
          fmt::format("The {} differ: {} before, and {} now.", what, old_text, new_text));
  };
  const auto machine = [](const Machine& each) {
    return fmt::format("{} with {} cores on {}", each.cpu, each.cores, each.system);
  };
  const auto build = [](const Build& each) { return each.compiler + " " + each.flags; };
  check("machines", machine(before.machine), machine(after.machine));
  check("builds of qbench", build(before.build), build(after.build));
  return found;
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

Comparison::Comparison(const Run& old_run, const Run& new_run, double threshold)
    : old_results(results_of(old_run)),
      new_results(results_of(new_run)),
      warnings(differences(old_run.header, new_run.header)) {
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
  std::size_t without_interval = 0;
  for (Change& change : changes) {
    judge(change, 1 + threshold, kRisk / std::max(1.0, static_cast<double>(timed)));
    if (change.ratio && !change.ratio->interval) ++without_interval;
  }
  for (const Run* run : {&old_run, &new_run}) {
    if (finished_cases(*run) == run->records.size()) continue;
    warnings.push_back(fmt::format(
        "The {} run is incomplete: only {} of its {} cases finished. Continue it with --resume.",
        run == &old_run ? "old" : "new", finished_cases(*run), run->records.size()));
  }
  if (without_interval > 0) {
    warnings.push_back(
        fmt::format("{} of the cases have too few samples to show less than a twofold change. Run "
                    "both with --repetitions 20.",
                    without_interval));
  }
}

bool Comparison::passes() const {
  return matched > 0 && std::ranges::none_of(changes, &Change::fails);
}

}  // namespace qb

// The figures of each case. This is the one place that decides whether a case has a time, and
// whether that time is ranked.
#pragma once

#include <set>

#include "analysis/gate.hpp"

namespace qb {

struct Timing {
  Estimate median_ns;
  double min_ns = 0;
  double cpu_ns = 0;
  std::span<const Sample> samples;
  Observations observations;
  // Each is the median over the samples that have it.
  double call_memory = 0;
  Counters counters = {};
};

Counters median_counters(std::span<const Sample> samples);

// Why a ranked time says little about the method, and is kept out of conclusions and fits.
enum class Caveat { kNone, kMostlyStartUp, kTinyBoard };
constexpr std::uint32_t kMaxTinyN = 9;  // see docs/performance.md

constexpr double kHeavyLoad = 0.25;  // the share of the machine that other programs use

// A reason for exit code 1.
enum class Fault { kStatus, kFailedSeed, kContradiction, kGate };

// Points into the run that it was made from, and into the list that it is in.
struct Result {
  const Benchmark* benchmark = nullptr;
  const Case* planned = nullptr;
  const Outcome* outcome = nullptr;  // null: the case did not finish
  std::optional<Timing> timing = {};
  const SolverRecord* solver = nullptr;     // an empty one in an old journal
  const Result* contradicted_by = nullptr;  // one with another answer for its board

  const Result* baseline = nullptr;
  std::optional<TimeRatio> ratio = {};           // its time over the baseline's
  std::optional<double> instruction_ratio = {};  // its instructions over the baseline's
  std::optional<double> start_up_ns = {};        // of a program

  std::optional<Exclusion> exclusion = {};
  Caveat caveat = Caveat::kNone;
  std::span<const FailedSeed> failed_seeds = {};  // of those that were drawn
  std::size_t seeds_tried = 0;                    // 0 unless they vary
  std::size_t seeds_succeeded = 0;
  std::vector<const Result*> members = {};  // of a pool: the cases that it stands for
  // Findings decides these.
  std::optional<Gate::Verdict> verdict = {};
  std::optional<Fault> fault = {};

  std::optional<std::uint64_t> instructions() const {
    return timing && outcome->counted ? outcome->counted->instructions : std::nullopt;
  }
  std::optional<double> counter(const std::string& name) const {
    return timing && timing->counters.contains(name) ? std::optional(timing->counters.at(name))
                                                     : std::nullopt;
  }
  bool has(Status status) const { return outcome != nullptr && outcome->status == status; }
  bool has_error() const { return outcome != nullptr && is_error(outcome->status); }
  bool has_passed() const { return has(Status::kOk) && contradicted_by == nullptr; }
  bool is_left_out() const { return has(Status::kSkipped) || has(Status::kUnsupported); }
  // With the allowance of its language.
  Settings limits() const { return with_allowance(benchmark->settings, solver->allowance); }
  bool is_solved() const { return has(Status::kOk) && timing; }
  bool is_ranked() const { return timing && !exclusion; }
  bool skipped_the_search() const { return exclusion >= Exclusion::kLookedUp; }
  // Those that it was given, or as many cores as it kept busy, if that is more.
  std::uint32_t threads() const;
  // Whether its time may go into a conclusion or a fit.
  bool is_fair() const { return is_ranked() && caveat == Caveat::kNone; }
  const Observations& observations() const { return timing->observations; }
  double seconds() const { return timing->median_ns.value * 1e-9; }
};

// One for each case of the plan, in its order.
std::vector<Result> results_of(const Run& run);

std::set<std::string> counter_names(std::span<const Result> results);

}  // namespace qb

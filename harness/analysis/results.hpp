// The figures of each case. This is the one place that decides whether a case has a time, and
// whether that time is ranked.
#pragma once

#include "analysis/statistics.hpp"

namespace qb {

struct Timing {
  Estimate median_ns;
  double min_ns = 0;
  double cpu_ns = 0;
  std::span<const Sample> samples;
};

// Why a time is shown, but kept out of ranks, charts and speed-ups. It changes no exit code.
struct Exclusion {
  const char* label;  // stands beside the time
  const char* reason;
  const char* remedy = nullptr;  // with one, the reports warn
};

// Why a ranked time says little about the method, and is kept out of conclusions and fits.
struct Caveat {
  const char* mark;
  const char* meaning;
};
inline constexpr Caveat kMostlyStartUp{"‡", "mostly start-up"};
constexpr std::uint32_t kMaxTinyN = 9;  // see docs/performance.md
inline constexpr Caveat kTinyBoard{
    "°", "a board so small that repeated calls teach the processor its branches"};

// Points into the run that it was made from, and into the list that it is in.
struct Result {
  const Benchmark* benchmark = nullptr;
  const Case* planned = nullptr;
  const Outcome* outcome = nullptr;  // null: the case did not finish
  std::optional<Timing> timing = {};
  std::optional<Estimate> ratio = {};  // its time over the baseline's

  const Result* contradicted_by = nullptr;  // one with another answer for its board

  const Exclusion* exclusion = nullptr;
  std::optional<Estimate> speed_up = {};  // over the baseline, if both are ranked
  std::string failure = {};  // the way in which it failed the run, once Findings has decided that

  std::optional<double> instruction_ratio = {};  // its instructions over the baseline's
  std::optional<double> start_up_ns = {};        // of a program
  const Caveat* caveat = nullptr;

  std::optional<std::uint64_t> instructions() const {
    return timing && outcome->counted ? outcome->counted->instructions : std::nullopt;
  }
  // Whether its time may go into a conclusion or a fit.
  bool is_fair() const { return is_ranked() && caveat == nullptr; }
  bool has(Status status) const { return outcome != nullptr && outcome->status == status; }
  bool is_solved() const { return has(Status::kOk) && timing; }
  bool is_ranked() const { return timing && exclusion == nullptr; }
  double seconds() const { return timing->median_ns.value * 1e-9; }
};

// Its status, or "not run", or "contradiction".
std::string state_of(const Result& result);

// What went wrong with a finished case, if anything.
std::string explanation(const Result& result);

// One for each case of the plan, in its order.
std::vector<Result> results_of(const Run& run);

// " (remembered)", or nothing for a time that is ranked.
std::string exclusion_note(const Result& result);

}  // namespace qb

// The words for what the analysis found, so that each thing has one name in every output.
#pragma once

#include "analysis/grid.hpp"

namespace qb {

// "bitmask", or "bitmask (2 threads)"
std::string title_of(const Case& each);
std::vector<std::string> titles_of(std::span<const Place> places);

// "counting: mine, N = 8, 10 seeds"
std::string describe(const Result& pool);

// Its status, or "not run", or "contradiction".
std::string state_of(const Result& result);
// What went wrong with a finished case, if anything.
std::string explanation(const Result& result);

// For a result with a fault: its status, "contradiction" or "gate", and then the whole story.
std::string failure_kind(const Result& result);
std::string failure_message(const Result& result);

struct ExclusionWords {
  const char* label;  // stands beside the time
  const char* reason;
  const char* remedy = nullptr;  // with one, the reports warn
};
ExclusionWords words_for(Exclusion exclusion);
// " (remembered)", or nothing for a time that is ranked.
std::string exclusion_note(const Result& result);

// What else must stand beside its time, such as " (unoptimised)" or " (7/10 seeds)".
std::string time_notes(const Result& result);
// The compiler of a plugin or a source, and whether it optimised. Empty for other solvers.
std::string build_of(const SolverRecord& solver);

std::string mark_of(Caveat caveat);
std::string describe(const Growth& growth);
std::string describe(const Machine& machine);

// "tied" or "unclear", and nothing where one of the two is surely faster.
std::string word_for_no_winner(Relation relation);

// "a, b and c", or "a, b, c and 4 more"
std::string list_of(const std::vector<std::string>& names, std::size_t most = 5);
// A factor as people say it: 1.02, 1.4, 40
std::string rounded_factor(double factor);

using NumberWriter = std::string (*)(double);
// "1.2–3.4", or "over 1.2" where failed seeds leave the interval open.
std::string interval_text(const Interval& interval, NumberWriter write);
// "±4%"; the interval in brackets if it is too wide for that; or "†" if there is none.
std::string margin_of(const Estimate& estimate, NumberWriter write = rounded_factor);
std::string margin_in_brackets(const Estimate& estimate);
// "5.5× faster" or "19× slower", for one time over another.
std::string speed_text(double time_ratio);

// The ratio or its inverse, whichever is at least 1.
Estimate as_a_factor(const Estimate& ratio);

// "40× faster than bitmask (±4%)"
std::string comparison_text(const Estimate& time_ratio, const std::string& other);

// What would decide a gate that cannot tell.
std::string undecided_advice(const Result& result);

// "a.py:3 holds the answer for N = 4..10"
std::string describe(std::span<const StoredAnswer> stored);

}  // namespace qb

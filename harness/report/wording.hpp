// The words for what the analysis found, so that each thing has one name in every output.
#pragma once

#include "analysis/grid.hpp"

namespace qb {

constexpr const char* kWhereMethodsAre =
    "docs/solvers.md in qbench's manual explains each built-in method.";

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
// The mark, and what it means.
std::string legend_of(Caveat caveat);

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
// "40 times as fast (±4%)", where `comparison` is "as fast"
std::string times_text(const Estimate& factor, const std::string& comparison);

// What would decide a gate that cannot tell.
std::string undecided_advice(const Result& result);

// "a.py:3 holds the answer for N = 4..10"
std::string describe(std::span<const StoredAnswer> stored);

}  // namespace qb

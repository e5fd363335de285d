// The unit of chance of a randomised solver is its seed. So the cases that differ only in their
// seeds form one pool, and every ranking, gate and comparison is made between pools.
#pragma once

#include "analysis/results.hpp"

namespace qb {

// Each is a copy of its median member, or of one that was wrong, with the times of all members.
// A seed that failed counts as longer than any time. Their baselines are pools too.
std::vector<Result> pools_of(const Plan& plan, const std::vector<Result>& results);

// What makes a pool of one run the same as in another.
std::string identity_of(const Plan& plan, const Result& pool);

// The instructions of one over those of the other, for each seed that they share. Empty unless all
// were counted.
std::vector<double> instruction_ratios(const Result& pool, const Result& other);

}  // namespace qb

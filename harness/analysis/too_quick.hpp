// The one rule by which times show that a solver did not search: a call was quicker than a search
// can be. It is for solvers that have no source, or that hide their table.
#pragma once

#include "analysis/growth.hpp"

namespace qb {

// Whether a program's call takes hardly longer than its start-up.
bool is_flat(double seconds, double start_up);

// `counts` rise in N, and are the least processor times on empty boards, since those hold on a busy
// machine. A failure has an infinite time. A program's start-up, which is its first time, hides a
// short search; the next size then tells, since a table that ends there fails or leaps.
bool is_too_quick(std::span<const TimeAt> counts, bool is_a_program);

// Where nothing is known of the search, a plugin's first call shows how long one takes.
bool is_too_quick(std::span<const Sample> samples);

}  // namespace qb

// Parts of a run, which are runs themselves.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/run.hpp"

namespace qb {

// The cases with these indices, in that order. A case whose baseline is left out has none.
void keep_cases(Run& run, const std::vector<std::size_t>& indices);

// In a benchmark with `focus`, the plan holds every size that a solver might reach.
Run without_unreached_sizes(Run run);

// The cases that are wanted. Leaving a board out never hides a wrong answer on it, or
// that a solver does not search. Each benchmark that has the solver labelled `baseline` is compared
// with it.
Run excerpt_of(const Run& whole, const std::function<bool(const Case&)>& is_wanted,
               const std::optional<std::string>& baseline);

}  // namespace qb

// Proves that a source has stored a count: where a literal equals one, a copy is built with that
// literal changed, and its answer follows the change.
#pragma once

#include "model/settings.hpp"
#include "source/builds.hpp"

namespace qb {

// By rising N. A copy that does not build, crashes or is slow proves nothing.
std::vector<StoredAnswer> find_stored_answers(const Solver& solver, Builds& builds,
                                              Settings settings);

}  // namespace qb

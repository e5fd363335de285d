// Builds a source file or takes an executable, and finds its convention.
#pragma once

#include "source/builds.hpp"
#include "source/language.hpp"

namespace qb {

// `language` is null for an executable, and `limits` are for each call that finds the convention.
void build_and_find_convention(Solver& solver, const SolverSpec& spec, const Language* language,
                               Builds& builds, const Settings& limits);

}  // namespace qb

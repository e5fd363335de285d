// Builds a source file or takes an executable, and finds its convention.
#pragma once

#include "model/settings.hpp"
#include "source/builds.hpp"
#include "source/language.hpp"

namespace qb {

// Whether the source includes a qbench header, and so is to be built as a library.
bool is_plugin_source(const SolverSpec& spec, const Language& language);

// Returns the library, unless the build fails.
std::optional<fs::path> build_plugin(Solver& solver, const SolverSpec& spec,
                                     const Language& language, Builds& builds);

// `language` is null for an executable, and `limits` are for each call that finds the convention.
void build_source(Solver& solver, const SolverSpec& spec, const Language* language, Builds& builds,
                  const Settings& limits);

}  // namespace qb

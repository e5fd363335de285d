#pragma once

#include "journal/writer.hpp"
#include "model/run.hpp"
#include "registry/registry.hpp"

namespace qb {

// Checks and times the cases of `run` that have no outcome yet, and journals each result as it
// comes. Throws Interrupted.
void run_cases(Run run, const Registry& registry, JournalWriter& journal);

}  // namespace qb

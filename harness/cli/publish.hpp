#pragma once

#include "io/files.hpp"
#include "model/run.hpp"

namespace qb {

// Writes the run's reports into `folder` and prints its summary. Returns whether nothing failed.
bool publish(const Run& run, const fs::path& folder);

}  // namespace qb

// Where a run is written.
#pragma once

#include <optional>
#include <string>

#include "io/files.hpp"

namespace qb {

// <reports>/<name>
fs::path runs_folder(const fs::path& reports, const std::string& name);

// The last of the folders in `runs` that holds a journal.
std::optional<fs::path> newest_run_in(const fs::path& runs);

// Creates <reports>/<name>/<time stamp>, under a name that no other run has.
fs::path make_stamped_folder(const fs::path& reports, const std::string& name);

}  // namespace qb

// Where a run is written.
#pragma once

#include "io/files.hpp"

#include <string>

namespace qb {

// Creates <reports>/<name>/<time stamp>, under a name that no other run has.
fs::path make_stamped_folder(const fs::path& reports, const std::string& name);

}  // namespace qb

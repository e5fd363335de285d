// Finds what is delivered with qbench, in a build tree or in an installed copy that may have moved.
#pragma once

#include "util/files.hpp"

namespace qb {

// None of these need exist.
fs::path plugin_headers();
fs::path cmake_package();
fs::path manual_folder();

}  // namespace qb

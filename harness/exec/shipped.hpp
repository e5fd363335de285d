// Finds what is delivered with qbench, in a build tree or in an installed copy that may have moved.
#pragma once

#include "util/files.hpp"

namespace qb {

// None of these need exist.
fs::path plugin_headers();
fs::path cmake_package();
fs::path manual_folder();
fs::path schema_file();

// Such as "full".
std::vector<std::string> shipped_configs();
// The shipped config of that name, unless there is none, or a file has the name.
std::string config_named(const std::string& name);

}  // namespace qb

// Loads a plugin into this process, to learn what it offers. This is apart from plugin_job.cpp,
// whose -O2 would make it slow to compile.
#pragma once

#include "exec/protocol.hpp"

namespace qb {

// Each solver comes with the other files that loading the library has mapped.
Reply list_solvers(const std::string& library);

}  // namespace qb

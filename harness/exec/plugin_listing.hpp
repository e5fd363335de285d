// Loads a plugin into this process, to learn what it offers.
#pragma once

#include "exec/protocol.hpp"

namespace qb {

// Each solver comes with the other files that loading the library has mapped.
Reply list_solvers(const std::string& library);

}  // namespace qb

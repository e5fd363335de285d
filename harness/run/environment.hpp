// The circumstances of a run, as its journal records them.
#pragma once

#include <string>

#include "model/run.hpp"

namespace qb {

Machine this_machine();
Build this_build();

// The current time in UTC, by a strftime format.
std::string utc_now(const char* format);

}  // namespace qb

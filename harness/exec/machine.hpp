// The machine that qbench runs on, and its own build.
#pragma once

#include "model/run.hpp"

namespace qb {

Machine this_machine();
Build this_build();

}  // namespace qb

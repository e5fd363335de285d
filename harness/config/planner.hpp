// Turns benchmarks of prepared solvers into cases.
#pragma once

#include "config/lineup.hpp"

namespace qb {

Plan make_plan(const Config& config, const std::vector<Lineup>& lineups);

}  // namespace qb

// Hashes of what results depend on, so that a resumed run can tell which still hold.
#pragma once

#include "bench/solvers.hpp"

namespace qb {

// Gives each case a hash of its settings, its solver's files and the processor.
void add_fingerprints(Plan& plan, const Registry& solvers, const SolverFiles& files);

// Of the benchmarks, the processor, the confinement and qbench itself.
std::string checksum_of_conditions(const std::vector<Lineup>& lineups, const Solvers& solvers);

}  // namespace qb

// The engine's last step: carries a plan out, into the journal of a folder.
#pragma once

#include "bench/procedure.hpp"
#include "bench/run_folder.hpp"
#include "bench/solvers.hpp"
#include "process/resources.hpp"

namespace qb {

// Gives the benchmarks the defaults that depend on this machine. Throws a MachineFault if it lacks
// a tool that they need.
void fit_to_machine(Config& config, std::uint64_t memory = usable_memory());

RunHeader header_for(Plan plan, const Config& config, const Solvers& solvers);

// Returns all that the journal holds afterwards. Throws Interrupted and MachineFault, after which
// the run can be resumed.
Run execute(RunHeader header, const Procedure& procedure, Solvers& solvers, RunFolder& folder);

}  // namespace qb

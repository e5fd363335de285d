// The first rank keeps the ledger and answers the others from a thread that mostly sleeps. Every
// rank, the first too, counts. All messages are short text, but for the job.
#pragma once

#include "counting/ledger.hpp"
#include "mpi/world.hpp"
#include "worker/protocol.hpp"

namespace qb {

// `job.problem.threads` is for each rank; 0 lets each choose.
void lead(const World& world, const Job& job, const UnitCounter& counter, Ledger& ledger);

// Tells the other ranks that there is nothing to do.
void dismiss(const World& world);

void follow(const World& world);

}  // namespace qb

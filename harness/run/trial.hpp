#pragma once

#include "model/run.hpp"
#include "run/referee.hpp"
#include "worker/protocol.hpp"

namespace qb {

struct Trial {
  Outcome outcome;
  Sample sample;  // has a time only if the outcome's status is timed
};

// Has a worker do the job, and judges every answer that it gave.
Trial run_trial(const Job& job, Referee& referee);

// Adds what a later trial of the same case showed.
void merge_outcome(Outcome& so_far, const Outcome& later);

}  // namespace qb

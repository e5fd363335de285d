// The supervisor's side of a job.
#pragma once

#include "exec/job.hpp"

namespace qb {

struct JobResult {
  Reply reply;
  std::vector<Answer> answers;  // also those given before a failure
  std::unique_ptr<Mapping> answer_storage;
};

// Has the keeper do the job, and starts a keeper if there is none. Repeats a job that the machine
// disturbed. Throws Interrupted and MachineFault.
JobResult run_job(const Job& job);

// For a forked process, which must leave its parent's keeper alone.
void with_own_keeper(const std::function<void()>& body);

// The processor time of all jobs so far.
double cpu_seconds_of_jobs();

// The program that runs the built-in solvers.
fs::path worker_program();

}  // namespace qb

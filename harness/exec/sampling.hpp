// Takes one sample: of a plugin in a worker, or of a program below the keeper.
#pragma once

#include "exec/job.hpp"
#include "process/supervise.hpp"

namespace qb {

// Seconds in which a plugin must load and describe itself.
constexpr double kLoadingTimeout = 5;

// Does the slow part of the set-up that needs no job.
void prepare_for_plugin_job();

// Does a job for a built-in or shared-library solver, in this process.
Reply run_plugin_job(const Job& job, AnswerLog& log, Heartbeat& heartbeat);

Reply build_program(const Job& job);

// Makes one call to see which files it uses. The trace is empty if the system forbids that.
Reply trace_program(const Job& job);

// Google Benchmark cannot see a child's processor time, so the clock and wait4 time these calls.
Reply sample_program(const Job& job, AnswerLog& log);

// Times a fixed load just before and just after `sample`, and adds that time to its reply. Stored
// runs are compared through the load, so it must never change.
Reply calibrated(const std::function<Reply()>& sample);

}  // namespace qb

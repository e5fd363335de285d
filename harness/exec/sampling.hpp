// Takes one sample: of a plugin in a worker, or of a program below the keeper.
#pragma once

#include "exec/answer_log.hpp"
#include "exec/calibration.hpp"
#include "exec/protocol.hpp"
#include "process/supervise.hpp"

namespace qb {

// Does the slow part of the set-up that needs no job.
void prepare_for_plugin_job();

// Does a job for a built-in or shared-library solver, in this process.
Reply run_plugin_job(const Order& order, AnswerLog& log, Heartbeat& heartbeat);

Reply build_program(const Order& order);

// Makes one call to see which files it uses. The trace is empty if the system forbids that.
Reply trace_program(const Order& order);

// Google Benchmark cannot see a child's processor time, so the clock and wait4 time these calls.
Reply sample_program(const Order& order, AnswerLog& log);

// Times the calibration load just before and just after `sample`, and adds that to its reply.
inline Reply calibrated(const std::function<Reply()>& sample) {
  const double before = time_calibration_load_ns();
  Reply reply = sample();
  reply.get<Measurement>().sample.calibration_ns = (before + time_calibration_load_ns()) / 2;
  return reply;
}

}  // namespace qb

#pragma once

#include <memory>
#include <vector>

#include "io/descriptor.hpp"
#include "model/answer.hpp"
#include "worker/protocol.hpp"

namespace qb {

struct JobResult {
  Reply reply;
  std::vector<Answer> answers;  // also those given before a failure
  std::unique_ptr<Mapping> answer_storage;
};

// Has a fresh worker process do the job, so that nothing carries over from one sample to the next
// and a lucky memory layout averages out. Throws Interrupted.
JobResult run_job(const Job& job);

}  // namespace qb

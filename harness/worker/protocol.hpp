// What the supervisor asks of a worker, and what it hears back. Answers travel in the answer log.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/plan.hpp"
#include "model/run.hpp"
#include "model/solver_info.hpp"

namespace qb {

// The first argument that makes this program a worker.
constexpr std::string_view kWorkerArgument = "--serve-one-job";

struct Job {
  enum class Kind { kList, kBuild, kSample, kCountNodes };

  Kind kind = Kind::kSample;
  SolverInfo solver = {};
  Problem problem = {};
  Settings settings = {};
  std::uint64_t least_calls = 1;  // in one process; a program gets a new one for each call
};

struct Reply {
  std::optional<Failure> failure = {};
  std::vector<SolverInfo> solvers = {};
  Sample sample = {};
  std::uint64_t nodes = 0;
  std::string note = {};
};

std::string encode(const Job& job);
std::string encode(const Reply& reply);
Job decode_job(std::string_view bytes);
// Empty if `bytes` is no whole reply.
std::optional<Reply> decode_reply(std::string_view bytes);

}  // namespace qb

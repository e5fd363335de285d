// What the supervisor asks of the keeper and a worker, and what it hears back.
#pragma once

#include "exec/executor.hpp"
#include "process/supervise.hpp"

namespace qb {

// The first argument that makes a process the keeper, or a worker.
constexpr std::string_view kKeeperArgument = "--serve-jobs";
constexpr std::string_view kWorkerArgument = "--serve-one-job";

// The files of an order. They travel over a socket, to the keeper and on to a worker.
enum OrderFile { kOrderFile, kReplyFile, kAnswerFile, kErrorFile, kHeartbeatFile };

struct ListPlugin {
  std::string library;
};

struct CallPlugin {
  Plugin plugin;
  Job::Kind kind = Job::Kind::kSample;
  double min_time = 0;
  std::uint64_t min_calls = 1;
};

struct BuildProgram {
  Program program;
};

struct CallProgram {
  Program program;
  std::string input;
  double min_time = 0;
  bool watches_input = false;
  std::vector<std::uint32_t> cores;
  bool is_traced = false;
};

struct Order {
  std::variant<ListPlugin, CallPlugin, BuildProgram, CallProgram> action = {};
  std::optional<Sandbox> sandbox = {};
  double timeout = kForever;
  std::uint64_t memory = Settings().memory_limit();
  Problem problem = {};
  CommandLine wrapper = {};

  // Null for a plugin.
  const Program* program() const;
  bool is_build() const { return std::holds_alternative<BuildProgram>(action); }
};

// What the keeper saw while it carried out an order.
struct Conduct {
  double seconds = 0;
  double keeper_cpu_seconds = 0;  // so far, with its children
  bool keeper_was_paused = false;
  bool solver_was_paused = false;
  int signal = 0;  // that killed the solver, unless qbench sent it
};

struct Reply {
  std::optional<Failure> failure = {};
  // The text is a build's log, or a trace.
  std::variant<Measurement, std::vector<Solver>, std::string> result = {};
  Conduct conduct = {};

  // An empty one if the order ended before it had any.
  template <class Result>
  Result& get() {
    return std::holds_alternative<Result>(result) ? std::get<Result>(result)
                                                  : result.emplace<Result>();
  }
};

Failure failure_of(const ProcessFailure& failure);

std::string encode(const Order& order);
std::string encode(const Reply& reply);
std::string encode(const Solver& solver);
Order decode_order(std::string_view bytes);
Solver decode_solver(std::string_view bytes);
// Empty if `bytes` is no whole reply.
std::optional<Reply> decode_reply(std::string_view bytes);

}  // namespace qb

// Runs a child to its end, within limits, and leaves no process behind.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>

#include "model/status.hpp"
#include "process/pulse.hpp"

namespace qb {

struct Limits {
  double seconds = kForever;
  // If given, the child is timed by this, and `seconds` only names the limit.
  Pulse* pulse = nullptr;
  std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();  // resident, whole tree
  std::function<std::optional<Failure>()> other = {};  // asked regularly, and at the end
};

struct Ending {
  std::optional<Failure> failure;  // none: it exited with code 0, within its limits
  std::optional<int> exit_code;    // none: a signal or a limit ended it
  double wall_seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;
  std::string errors;  // the end of its standard error
};

double cpu_seconds(const rusage& usage);

Failure timed_out(double limit);

// `start` gets the descriptor for the child's standard error. Throws Interrupted.
Ending supervise(const std::function<pid_t(int errors)>& start, const Limits& limits);

}  // namespace qb

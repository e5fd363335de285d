// Runs a child to its end, within limits, and leaves no process behind.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>

namespace qb {

constexpr double kForever = std::numeric_limits<double>::infinity();

// Gives each of a child's many calls a time limit, at the cost of one store a call. The child
// beats, and the parent watches for a silence that is too long.
class Heartbeat {
 public:
  // Both processes pass the same file, which is empty at first.
  explicit Heartbeat(int file);
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat();

  void beat() { shared_->beats.store(++beats_, std::memory_order_release); }
  void allow(double seconds) {
    beat();
    shared_->allowance = seconds;
  }

  // `now` is the parent's clock, in seconds.
  bool is_overdue(double now);

 private:
  struct Shared {
    std::atomic<std::uint64_t> beats = 0;
    std::atomic<double> allowance = kForever;
  };

  Shared* shared_;
  std::uint64_t beats_ = 0;
  double last_change_ = 0;
};

// Why a child did not end well.
struct ProcessFailure {
  enum class Cause { kBadExit, kTime, kMemory, kOutput, kProcesses };

  Cause cause = Cause::kBadExit;
  std::string message;
};

struct Limits {
  double seconds = kForever;
  // If given, the child is timed by this, and `seconds` only names the limit.
  Heartbeat* heartbeat = nullptr;
  std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();  // resident, whole tree
  // Says how the child has written too much, if it has. It is asked regularly, and at the end.
  std::function<std::optional<std::string>()> excess_output = {};
  std::size_t processes = 0;  // 0: any number
};

struct Ending {
  std::optional<ProcessFailure> failure;  // none: it exited with code 0, within its limits
  std::optional<int> exit_code;           // none: a signal or a limit ended it
  int signal = 0;                         // that killed it, unless a limit did
  bool was_stopped = false;
  double wall_seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;
  std::string errors;  // the end of its standard error
};

// Of this process, and the children that it has waited for.
double own_cpu_seconds();

ProcessFailure timed_out(double limit);

// `start` gets the descriptor for the child's standard error. Throws Interrupted.
Ending supervise(const std::function<pid_t(int errors)>& start, const Limits& limits);

// From here on, pauses() counts how often this process was stopped and continued, or was frozen.
void count_pauses();
int pauses();

}  // namespace qb

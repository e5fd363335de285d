#include "exec/fault.hpp"

#include <sys/resource.h>
#include <sys/statvfs.h>

#include <cmath>
#include <csignal>
#include <latch>
#include <thread>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/regex.hpp"

namespace qb {
namespace {

std::optional<std::uint64_t> limit_on(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur == RLIM_INFINITY ? std::nullopt : std::optional(limit.rlim_cur);
}

// A solver that starts threads without end gets the same error, so this tries for itself.
bool can_start_threads(std::uint32_t count) {
  std::latch release(1);
  std::vector<std::jthread> threads;
  try {
    while (threads.size() < count) threads.emplace_back([&] { release.wait(); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the count tells
  }
  release.count_down();
  return threads.size() == count;
}

class Diagnosis {
 public:
  Diagnosis(const Order& order, const Reply& reply)
      : order_(order), conduct_(reply.conduct), said_(reply.failure->message) {
    if (const auto* measured = std::get_if<Measurement>(&reply.result)) {
      said_ += measured->output.printed;
      exit_code_ = measured->output.exit_code;
    }
  }

  // The cause and the remedy, if the machine is at fault.
  std::optional<std::string> trouble() const {
    struct statvfs scratch{};
    const std::string folder = temporary_folder();
    statvfs(folder.c_str(), &scratch);
    if ((scratch.f_flag & ST_NOEXEC) != 0 && ran_from_scratch())
      return fmt::format(
          "programs may not run in TMPDIR, which is {} and is mounted noexec; set TMPDIR to "
          "another folder",
          folder);
    if (said("No space left on device") && scratch.f_bavail * scratch.f_frsize < kNearlyFull)
      return fmt::format(
          "TMPDIR, which is {}, is full; free some space, or set TMPDIR to another folder", folder);
    if (const auto bytes = limit_on(RLIMIT_FSIZE);
        bytes && (got(SIGXFSZ) || said("File too large|File size limit exceeded")))
      return fmt::format("it hit the limit of {} on file size; raise `ulimit -f`",
                         readable_bytes(*bytes));
    if (const auto seconds = limit_on(RLIMIT_CPU);
        seconds && (got(SIGXCPU) || (got(SIGKILL) && conduct_.seconds * order_.problem.threads >
                                                         0.9 * static_cast<double>(*seconds))))
      return fmt::format("it hit the limit of {} s on processor time; raise `ulimit -t`", *seconds);

    const bool lacks_threads = said(
        "Resource temporarily unavailable|(?i:can(?:no|')t fork)|can't start new thread|create "
        "native thread|pthread_create");
    const bool lacks_memory =
        said("an allocation failed|bad_alloc|MemoryError|Cannot allocate memory");
    for (const auto& [resource, flag] : {std::pair(RLIMIT_AS, 'v'), {RLIMIT_DATA, 'd'}}) {
      const auto bytes = limit_on(resource);
      if (bytes &&
          (said("Could not (?:reserve|allocate)") || (lacks_memory && *bytes < order_.memory)))
        return fmt::format("it hit the limit of {} on virtual memory; raise `ulimit -{}`",
                           readable_bytes(*bytes), flag);
    }
    if (lacks_threads && !can_start_threads(order_.problem.threads + kRuntimeThreads))
      return "it could not start a thread or a process; raise `ulimit -u` or `-v`, or the "
             "container's limit on processes";
    return std::nullopt;
  }

 private:
  static constexpr std::uint64_t kNearlyFull = 16 << 20;
  static constexpr std::uint32_t kRuntimeThreads = 32;  // such as those of Java or Go

  bool said(const char* pattern) const { return Regex(pattern).find_in(said_).has_value(); }
  // A shell reports its child's signal in its exit code.
  bool got(int signal) const { return conduct_.signal == signal || exit_code_ == 128 + signal; }

  bool ran_from_scratch() const {
    const Program* program = order_.program();
    if (program == nullptr) return said("failed to map segment");

    return (order_.is_build() || mentions(program->run, "{build}")) &&
           said("is not executable|Permission denied");
  }

  const Order& order_;
  Conduct conduct_;
  std::string said_;
  std::optional<int> exit_code_;
};

}  // namespace

bool must_repeat(const Order& order, const Reply& reply, int earlier_tries,
                 const std::string& solver) {
  const bool is_timed = std::holds_alternative<Measurement>(reply.result) &&
                        order.wrapper.empty() && std::isfinite(order.timeout);
  // A trace that a pause has cut short lists too few files, and reports no failure.
  const auto* call = std::get_if<CallProgram>(&order.action);
  const bool pause_matters = is_timed || reply.failure || (call != nullptr && call->is_traced);
  if (reply.conduct.keeper_was_paused && pause_matters) {
    constexpr int kMaxTries = 20;
    if (earlier_tries < kMaxTries) return true;
    throw MachineFault(
        "qbench was suspended in {} tries in a row; run it without a tool that throttles it",
        kMaxTries);
  }
  if (reply.failure) {
    if (const auto trouble = Diagnosis(order, reply).trouble())
      throw MachineFault("{}: {}", solver.empty() ? "a program" : solver, *trouble);
  }
  // A solver can stop or kill itself, but then it does so again.
  return earlier_tries == 0 &&
         ((reply.conduct.solver_was_paused && pause_matters) || reply.conduct.signal == SIGKILL);
}

}  // namespace qb

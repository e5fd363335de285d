#include "process/supervise.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <new>

#include "process/process.hpp"
#include "process/process_tree.hpp"
#include "util/files.hpp"
#include "util/format.hpp"
#include "util/stopwatch.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

using Cause = ProcessFailure::Cause;

constexpr double kInspectionSeconds = 0.01;
constexpr double kRareSeconds = 0.1;
constexpr double kGraceSeconds = 3;
constexpr std::size_t kKeptErrorBytes = 4096;

// A frozen cgroup or a paused virtual machine sends no signal, and shows only as a gap in time.
constexpr double kFrozenSeconds = 1;

std::atomic<int> pause_count = 0;

// A pipe that keeps the last bytes written to it. Its writing end stays open here, since the end
// of the file says nothing: a descendant may hold the pipe long after the child has gone.
class ErrorTail {
 public:
  ErrorTail() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_with_errno("create", "a pipe");
    reading_ = Descriptor(ends[0]);
    writing_ = Descriptor(ends[1]);
    fcntl(reading_.get(), F_SETFL, O_NONBLOCK);
  }

  int reading() const { return reading_.get(); }
  int writing() const { return writing_.get(); }
  std::string text() const { return valid_utf8(trim(tail_)); }

  void drain() {
    std::array<char, 1 << 16> buffer;
    const ssize_t got = read(reading_.get(), buffer.data(), buffer.size());
    if (got > 0) tail_.append(buffer.data(), static_cast<std::size_t>(got));
    if (tail_.size() > kKeptErrorBytes) tail_.erase(0, tail_.size() - kKeptErrorBytes);
  }

 private:
  Descriptor reading_;
  Descriptor writing_;
  std::string tail_;
};

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

double cpu_seconds(const rusage& usage) {
  return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}

std::optional<ProcessFailure> passed_limit(const Limits& limits, double now,
                                           std::uint64_t peak_memory) {
  if (peak_memory > limits.memory) {
    return ProcessFailure{Cause::kMemory, fmt::format("used more than the limit of {}",
                                                      readable_bytes(limits.memory))};
  }
  if (const auto excess = limits.excess_output ? limits.excess_output() : std::nullopt)
    return ProcessFailure{Cause::kOutput, *excess};
  if (limits.heartbeat != nullptr ? limits.heartbeat->is_overdue(now) : now > limits.seconds) {
    return timed_out(limits.seconds);
  }
  return std::nullopt;
}

std::optional<ProcessFailure> too_many_processes(const Limits& limits, ProcessTree& tree) {
  if (limits.processes == 0 || tree.size() <= limits.processes) return std::nullopt;
  return ProcessFailure{
      Cause::kProcesses,
      fmt::format("a program may have at most {} processes at once", limits.processes)};
}

// Sends SIGTERM and waits, because SIGKILL would make mpirun leak its shared memory. The memory and
// output limits still apply meanwhile.
void ask_to_end(pid_t group, ProcessTree& tree, ErrorTail& errors, const Limits& limits) {
  kill(-group, SIGTERM);
  kill(-group, SIGCONT);
  for (const Stopwatch clock; clock.seconds() < kGraceSeconds;) {
    const pid_t ended = waitpid(-group, nullptr, WNOHANG);
    if (ended < 0 || tree.resident_bytes() > limits.memory ||
        (limits.excess_output && limits.excess_output()))
      return;
    throw_if_interrupted();
    pollfd event{errors.reading(), POLLIN, 0};
    if (ended == 0 && poll(&event, 1, static_cast<int>(kInspectionSeconds * 1e3)) > 0)
      errors.drain();
  }
}

std::optional<ProcessFailure> abnormal_exit(int status, const std::string& errors) {
  if (WIFEXITED(status) && WEXITSTATUS(status) == 0) return std::nullopt;
  const std::string cause =
      WIFEXITED(status)
          ? fmt::format("exited with code {}", WEXITSTATUS(status))
          : fmt::format("killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
  return ProcessFailure{Cause::kBadExit, errors.empty() ? cause : cause + ": " + errors};
}

// The time that counts against the limit. After the last inspection the child may have run, but it
// may also have waited, so only its processor time can add to what was seen then.
double charged_seconds(const Ending& ending, double last_inspection, double lost_to_others) {
  const double seen = last_inspection - lost_to_others;
  const double at_most = std::clamp(ending.cpu_seconds, seen, seen + kInspectionSeconds);
  return std::min(ending.wall_seconds - lost_to_others, at_most);
}

// Returns whether the child has ended.
bool reap(pid_t child, int& status, rusage& usage, Ending& ending) {
  if (wait4(child, &status, WNOHANG | WUNTRACED | WCONTINUED, &usage) != child) return false;
  if (WIFEXITED(status) || WIFSIGNALED(status)) return true;
  ending.was_stopped = true;
  return false;
}

}  // namespace

Heartbeat::Heartbeat(int file) {
  const bool is_new = lseek(file, 0, SEEK_END) == 0;
  void* page = ftruncate(file, sizeof(Shared)) == 0
                   ? mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                   : MAP_FAILED;
  if (page == MAP_FAILED) fail_with_errno("map", "a page of shared memory");
  shared_ = is_new ? new (page) Shared : static_cast<Shared*>(page);
}

Heartbeat::~Heartbeat() { munmap(shared_, sizeof(Shared)); }

bool Heartbeat::is_overdue(double now) {
  // Read in this order, a new allowance is never applied to an old beat.
  const double allowance = shared_->allowance;
  if (const std::uint64_t seen = shared_->beats; seen != beats_) {
    beats_ = seen;
    last_change_ = now;
  }
  return now - last_change_ > allowance;
}

double own_cpu_seconds() {
  rusage self{};
  rusage children{};
  getrusage(RUSAGE_SELF, &self);
  getrusage(RUSAGE_CHILDREN, &children);
  return cpu_seconds(self) + cpu_seconds(children);
}

ProcessFailure timed_out(double limit) {
  return {Cause::kTime, fmt::format("no answer within {}", readable_limit(limit))};
}

Ending supervise(const std::function<pid_t(int errors)>& start, const Limits& limits) {
  ProcessTree tree;
  ErrorTail errors;
  const Stopwatch clock;
  const pid_t child = start(errors.writing());
  tree.adopt(child);
  // Kernels before 5.3 have no such descriptor, and are asked every millisecond instead.
  const Descriptor exit_notice(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  const int poll_milliseconds = exit_notice ? static_cast<int>(kInspectionSeconds * 1e3) : 1;
  const bool watches_memory = limits.memory != Limits().memory;

  Ending ending;
  int status = 0;
  rusage usage{};

  double lost = 0;  // to other programs, which does not count toward the limit
  double inspected = 0;
  for (double next_look = 0; !reap(child, status, usage, ending);) {
    throw_if_interrupted();
    if (const double now = clock.seconds(); now >= inspected + kInspectionSeconds) {
      inspected = now;
      if (watches_memory) ending.peak_memory = std::max(ending.peak_memory, tree.resident_bytes());
      // Asking each thread takes time from it, so that is rare until the limit is near.
      if (now > next_look ||
          (limits.heartbeat == nullptr && now - lost > limits.seconds - kRareSeconds)) {
        lost = std::max(lost, tree.seconds_lost(now));
        next_look = now + std::min(kRareSeconds, limits.seconds / 10);
      }
      ending.failure = passed_limit(limits, now - lost, ending.peak_memory);
      if (auto failure = too_many_processes(limits, tree)) ending.failure = std::move(failure);
      if (ending.failure) break;  // the destructor of `tree` kills what is left
    }
    std::array<pollfd, 2> events{{{errors.reading(), POLLIN, 0}, {exit_notice.get(), POLLIN, 0}}};
    const Stopwatch waited;
    poll(events.data(), events.size(), poll_milliseconds);
    if (waited.seconds() > kFrozenSeconds) ++pause_count;
    if (events[0].revents != 0) errors.drain();
  }
  if (ending.failure && ending.failure->cause == Cause::kTime)
    ask_to_end(child, tree, errors, limits);
  ending.wall_seconds = clock.seconds();
  // The same signal may have ended the child, which is then no fault of a solver.
  throw_if_interrupted();
  if (!ending.failure && WIFEXITED(status)) ending.exit_code = WEXITSTATUS(status);
  if (!ending.failure && WIFSIGNALED(status)) ending.signal = WTERMSIG(status);
  ending.cpu_seconds = cpu_seconds(usage);
  ending.peak_memory =
      std::max(ending.peak_memory, static_cast<std::uint64_t>(usage.ru_maxrss) * 1024);
  errors.drain();
  ending.errors = errors.text();
  if (!ending.failure)
    ending.failure =
        passed_limit(limits, charged_seconds(ending, inspected, lost), ending.peak_memory);
  if (!ending.failure) ending.failure = abnormal_exit(status, ending.errors);
  return ending;
}

void count_pauses() {
  struct sigaction action{};
  action.sa_handler = [](int) { ++pause_count; };
  action.sa_flags = SA_RESTART;
  sigaction(SIGCONT, &action, nullptr);
}

int pauses() { return pause_count; }

}  // namespace qb

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "exec/job.hpp"
#include "process/confinement.hpp"
#include "process/file_view.hpp"
#include "process/process.hpp"
#include "process/resources.hpp"
#include "process/supervise.hpp"
#include "process/trace.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::uint64_t kSpareOutput = 1 << 20;
constexpr std::uint64_t kMaxBuildLog = 64 << 20;
constexpr std::size_t kKeptBuildLog = 4096;

std::optional<Failure> past_size_limit(const Descriptor& file, std::uint64_t limit) {
  struct stat status{};
  fstat(file.get(), &status);
  if (static_cast<std::uint64_t>(status.st_size) <= limit) return std::nullopt;
  return Failure{Status::kWrong,
                 fmt::format("printed more than the output limit of {}; print only the answer",
                             readable_bytes(limit))};
}

std::uint64_t output_limit(const Program& program, const Problem& problem) {
  const bool prints_boards = program.convention ? program.convention->output != Output::kCount
                                                : problem.task == Task::kEnumerate;
  if (prints_boards && problem.n > 10) return std::uint64_t{4} << 30;
  if (prints_boards || program.convention) return 64 << 20;
  if (problem.task == Task::kCount) return kSpareOutput + 22;
  return kSpareOutput + std::uint64_t{problem.n} * (std::to_string(problem.n).size() + 3);
}

// Java sizes its heap by the machine's memory, and would pass the limit with garbage alone.
CommandLine with_heap_limit(CommandLine line, std::uint64_t memory) {
  constexpr std::uint64_t kOutsideTheHeapMb = 48;
  constexpr std::uint64_t kMinHeapMb = 16;
  if ((line.front() != "java" && !line.front().ends_with("/java")) || mentions(line, "-Xm"))
    return line;
  const std::uint64_t heap =
      std::max((memory >> 20) * 4 / 5, kOutsideTheHeapMb + kMinHeapMb) - kOutsideTheHeapMb;
  line.insert(line.begin() + 1, fmt::format("-Xmx{}m", heap));
  return line;
}

std::string input_for(const Job& job) {
  if (job.watches_input || !job.more_input.empty())
    return standard_input({}, job.problem.n) + job.more_input;
  if (job.solver.takes_queens) return placed_queens_text(job.problem);
  return standard_input(job.solver.program->convention.value_or(Convention()), job.problem.n);
}

CommandLine line_for(const Job& job) {
  // Java and Node keep to a size of their own, within that of the process.
  constexpr std::uint64_t kMaxVirtualMachineStack = 512 << 20;
  Program program = *job.solver.program;
  program.placeholders["stack_kb"] = std::to_string(
      std::min(stack_within(job.settings.memory) / 8 * 7, kMaxVirtualMachineStack) >> 10);
  CommandLine line = with_heap_limit(command_line_for(program, job.problem), job.settings.memory);
  line.insert(line.begin(), job.wrapper.begin(), job.wrapper.end());
  return line;
}

// What is left in a pipe shows whether the program read from it, even through /dev/stdin.
Descriptor pipe_holding(std::string_view text) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_with_errno("create", "a pipe");
  Descriptor reading(ends[0]);
  write_all(Descriptor(ends[1]).get(), text, "a pipe");
  return reading;
}

std::size_t unread_bytes(int descriptor) {
  int bytes = 0;
  ioctl(descriptor, FIONREAD, &bytes);
  return static_cast<std::size_t>(bytes);
}

// Closing such a descriptor takes milliseconds, so one serves all calls.
int file_watcher() {
  static const Descriptor watcher(inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  return watcher.get();
}

// The files of one call. A source or an executable gets a new folder, for input.txt and output.txt.
class CallFiles {
 public:
  explicit CallFiles(const Job& job)
      : input(job.watches_input ? pipe_holding(input_for(job)) : memory_file(input_for(job))),
        convention_(job.solver.program->convention) {
    const Program& program = *job.solver.program;
    const std::uint64_t answer =
        convention_ && convention_->uses_output_file ? output_limit(program, job.problem) : 0;
    folder = job.solver.sandbox ? start_.emplace(std::max(answer, kMaxWritten)).folder()
                                : fs::path(program.folder);
    if (!convention_ || (convention_->input != Input::kFile && !job.watches_input)) return;
    write_file(folder / "input.txt", std::to_string(job.problem.n) + "\n");
    if (!job.watches_input) return;
    for (std::array<char, 4096> old; read(file_watcher(), old.data(), old.size()) > 0;) {
    }
    inotify_add_watch(file_watcher(), (folder / "input.txt").c_str(), IN_OPEN);
  }

  // The program may have put a folder, a FIFO or a link in its place.
  const Descriptor& output_file() {
    if (named_ || !convention_) return named_;
    Descriptor file(
        open((folder / "output.txt").c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    if (struct stat status{}; fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode))
      named_ = std::move(file);
    return named_;
  }

  const Descriptor& answer() {
    if (!convention_ || !convention_->uses_output_file) return output;
    return output_file() ? named_ : nothing_;
  }

  // Files, unlike pipes, never make the program wait for qbench, nor qbench for the program.
  const Descriptor input;
  const Descriptor output = memory_file();
  fs::path folder;

 private:
  const std::optional<Convention>& convention_;
  std::optional<FreshStart> start_;
  Descriptor named_;
  const Descriptor nothing_ = memory_file();
};

// qbench's private folder has another name in every run, and means nothing to the user.
std::string without_folder(std::string message, const Program& program) {
  const auto build = program.placeholders.find("build");
  if (!program.convention || build == program.placeholders.end()) return message;
  return replace_all(replace_all(std::move(message), kOutside, ""), build->second + "/", "");
}

// Java exits with 0 after an exception in another thread, and its memory limit shows as a full
// heap.
std::optional<Failure> failure_of(const Ending& ending, const Program& program) {
  const auto said = [&](const char* text) { return ending.errors.find(text) != std::string::npos; };
  std::optional<Failure> failure = ending.failure;
  if (failure && failure->status == Status::kCrashed && program.ignores_exit_code &&
      ending.exit_code)
    failure.reset();
  if (!failure && said("Exception in thread \""))
    failure = {Status::kCrashed, "a thread threw an exception: " + ending.errors};
  if (failure && failure->status == Status::kCrashed && said("java.lang.OutOfMemoryError"))
    failure->status = Status::kOutOfMemory;
  if (failure) failure->message = without_folder(failure->message, program);
  return failure;
}

}  // namespace

Reply build_program(const Job& job) {
  const Program& program = *job.solver.program;
  constexpr std::uint64_t kMaxBuildFiles = std::uint64_t{1} << 30;
  std::optional<FreshStart> start;
  if (job.solver.sandbox) start.emplace(kMaxBuildFiles);
  Reply reply;
  for (const CommandLine& line : build_steps(program)) {
    // A compiler's first error is the one that matters, so this keeps the start of the output.
    const Descriptor log = memory_file();
    const Ending ending = supervise(
        [&](int /*errors*/) {
          return fork_program(line, program.folder, {.output = log.get(), .errors = log.get()});
        },
        {.seconds = job.settings.timeout, .memory = job.settings.memory, .other = [&] {
           return past_size_limit(log, kMaxBuildLog);
         }});
    reply.printed = valid_utf8(trim(Mapping(log.get()).bytes().substr(0, kKeptBuildLog)));
    if (!ending.failure) continue;
    reply.failure = {
        Status::kCrashed,
        fmt::format("the build failed: {}: {}{}{}", line.front(), ending.failure->message,
                    reply.printed.empty() ? "" : ": ", reply.printed)};
    break;
  }
  return reply;
}

Reply trace_program(const Job& job) {
  CommandLine line = line_for(job);
  CallFiles files(job);
  const Descriptor log = memory_file();
  supervise(
      [&](int errors) {
        return fork_child({files.input.get(), -1, errors}, [&] {
          trace_files(
              [&] { become_program(line, files.folder, stack_within(job.settings.memory)); },
              log.get());
        });
      },
      {.seconds = job.settings.timeout,
       .memory = job.settings.memory,
       .processes = job.solver.sandbox ? kMaxProcesses : 0});
  return {.trace = replace_all(std::string(Mapping(log.get()).bytes()), kOutside, "")};
}

Reply sample_program(const Job& job, AnswerLog& log) {
  constexpr std::size_t kKeptOutput = 4096;
  const Program& program = *job.solver.program;
  CommandLine line = line_for(job);
  const std::uint64_t stack = stack_within(job.settings.memory);
  const std::uint64_t limit = output_limit(program, job.problem);
  Reply reply;
  Sample& total = reply.sample;
  while (total.calls == 0 || total.wall_ns < job.settings.min_time * 1e9) {
    CallFiles files(job);
    const Ending ending = supervise(
        [&](int errors) {
          return fork_child({files.input.get(), files.output.get(), errors}, [&] {
            keep_to_cores(job.cores);
            become_program(line, files.folder, stack);
          });
        },
        {.seconds = job.settings.timeout,
         .memory = job.settings.memory,
         .other =
             [&] {
               const auto failure = past_size_limit(files.output, limit);
               return failure ? failure : past_size_limit(files.answer(), limit);
             },
         .processes = job.solver.sandbox ? kMaxProcesses : 0});
    const Mapping output(files.answer().get());
    total.peak_memory = std::max(total.peak_memory, ending.peak_memory);
    reply.exit_code = ending.exit_code;
    reply.signal = ending.signal;
    reply.solver_was_paused |= ending.was_stopped;
    reply.printed = valid_utf8(output.bytes().substr(0, kKeptOutput));
    reply.errors = without_folder(ending.errors, program);
    reply.wrote_output_file = static_cast<bool>(files.output_file());
    if (job.watches_input) {
      reply.read_standard_input = unread_bytes(files.input.get()) < input_for(job).size();
      reply.opened_input_file = unread_bytes(file_watcher()) > 0;
    }
    reply.failure = failure_of(ending, program);
    if (reply.failure) {
      total = {.peak_memory = total.peak_memory};
      return reply;
    }
    log.add({.kind = AnswerKind::kText, .text = output.bytes(), .storage = &output});
    total.wall_ns += ending.wall_seconds * 1e9;
    total.cpu_ns += ending.cpu_seconds * 1e9;
    ++total.calls;
  }
  total.wall_ns /= static_cast<double>(total.calls);
  total.cpu_ns /= static_cast<double>(total.calls);
  return reply;
}

}  // namespace qb

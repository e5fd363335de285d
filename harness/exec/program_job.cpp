#include <fcntl.h>
#include <fmt/format.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "exec/sampling.hpp"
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

std::optional<std::string> past_size_limit(const Descriptor& file, std::uint64_t limit) {
  struct stat status{};
  fstat(file.get(), &status);
  if (static_cast<std::uint64_t>(status.st_size) <= limit) return std::nullopt;
  return fmt::format("printed more than the output limit of {}; print only the answer",
                     readable_bytes(limit));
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

CommandLine line_for(const Order& order) {
  // Java and Node keep to a size of their own, within that of the process.
  constexpr std::uint64_t kMaxVirtualMachineStack = 512 << 20;
  Program program = *order.program();
  program.placeholders["stack_kb"] =
      std::to_string(std::min(stack_within(order.memory) / 8 * 7, kMaxVirtualMachineStack) >> 10);
  CommandLine line = with_heap_limit(command_line_for(program, order.problem), order.memory);
  line.insert(line.begin(), order.wrapper.begin(), order.wrapper.end());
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
  CallFiles(const Order& order, const CallProgram& call)
      : input(call.watches_input ? pipe_holding(call.input) : memory_file(call.input)),
        convention_(call.program.convention) {
    const Program& program = call.program;
    const std::uint64_t answer =
        convention_ && convention_->uses_output_file ? output_limit(program, order.problem) : 0;
    folder = order.sandbox ? start_.emplace(std::max(answer, kMaxWritten)).folder()
                           : fs::path(program.folder);
    if (!convention_ || (convention_->input != Input::kFile && !call.watches_input)) return;
    write_file(folder / "input.txt", std::to_string(order.problem.n) + "\n");
    if (!call.watches_input) return;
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
std::optional<Failure> failure_in(const Ending& ending, const Program& program) {
  const auto said = [&](const char* text) { return ending.errors.find(text) != std::string::npos; };
  std::optional<Failure> failure;
  if (ending.failure) failure = failure_of(*ending.failure);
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

Reply build_program(const Order& order) {
  const Program& program = *order.program();
  constexpr std::uint64_t kMaxBuildFiles = std::uint64_t{1} << 30;
  std::optional<FreshStart> start;
  if (order.sandbox) start.emplace(kMaxBuildFiles);
  Reply reply;
  std::string& text = reply.get<std::string>();
  for (const CommandLine& line : build_steps(program)) {
    // A compiler's first error is the one that matters, so this keeps the start of the output.
    const Descriptor log = memory_file();
    const Ending ending = supervise(
        [&](int /*errors*/) {
          return fork_program(line, program.folder, {.output = log.get(), .errors = log.get()});
        },
        {.seconds = order.timeout, .memory = order.memory, .excess_output = [&] {
           return past_size_limit(log, kMaxBuildLog);
         }});
    text = valid_utf8(trim(Mapping(log.get()).bytes().substr(0, kKeptBuildLog)));
    if (!ending.failure) continue;
    reply.failure = {Status::kCrashed,
                     fmt::format("{}: {}{}{}", line.front(), ending.failure->message,
                                 text.empty() ? "" : ": ", text)};
    break;
  }
  return reply;
}

Reply trace_program(const Order& order) {
  const auto& call = std::get<CallProgram>(order.action);
  CommandLine line = line_for(order);
  CallFiles files(order, call);
  const Descriptor log = memory_file();
  supervise(
      [&](int errors) {
        return fork_child({files.input.get(), -1, errors}, [&] {
          trace_files([&] { become_program(line, files.folder, stack_within(order.memory)); },
                      log.get());
        });
      },
      {.seconds = order.timeout,
       .memory = order.memory,
       .processes = order.sandbox ? kMaxProcesses : 0});
  return {.result = replace_all(std::string(Mapping(log.get()).bytes()), kOutside, "")};
}

Reply sample_program(const Order& order, AnswerLog& log) {
  constexpr std::size_t kKeptOutput = 4096;
  const auto& call = std::get<CallProgram>(order.action);
  const Program& program = call.program;
  CommandLine line = line_for(order);
  const std::uint64_t stack = stack_within(order.memory);
  const std::uint64_t limit = output_limit(program, order.problem);
  Reply reply;
  Sample& total = reply.get<Measurement>().sample;
  ProgramOutput& seen = reply.get<Measurement>().output;
  while (total.calls == 0 || total.wall_ns < call.min_time * 1e9) {
    CallFiles files(order, call);
    const Ending ending = supervise(
        [&](int errors) {
          return fork_child({files.input.get(), files.output.get(), errors}, [&] {
            keep_to_cores(call.cores);
            become_program(line, files.folder, stack);
          });
        },
        {.seconds = order.timeout,
         .memory = order.memory,
         .excess_output =
             [&] {
               const auto failure = past_size_limit(files.output, limit);
               return failure ? failure : past_size_limit(files.answer(), limit);
             },
         .processes = order.sandbox ? kMaxProcesses : 0});
    const Mapping output(files.answer().get());
    total.peak_memory = std::max(total.peak_memory, ending.peak_memory);
    seen.exit_code = ending.exit_code;
    reply.conduct.signal = ending.signal;
    reply.conduct.solver_was_paused |= ending.was_stopped;
    seen.printed = valid_utf8(output.bytes().substr(0, kKeptOutput));
    seen.errors = without_folder(ending.errors, program);
    seen.wrote_output_file = static_cast<bool>(files.output_file());
    if (call.watches_input) {
      seen.read_standard_input = unread_bytes(files.input.get()) < call.input.size();
      seen.opened_input_file = unread_bytes(file_watcher()) > 0;
    }
    reply.failure = failure_in(ending, program);
    if (reply.failure) {
      total = {.peak_memory = total.peak_memory};
      return reply;
    }
    log.add({.kind = AnswerKind::kText, .text = output.bytes(), .storage = &output});
    total.wall_ns += ending.wall_seconds * 1e9;
    total.cpu_ns += ending.cpu_seconds * 1e9;
    ++total.calls;
  }
  // A child's peak starts at the size of this process, which hides any less.
  if (total.peak_memory > own_peak_memory()) total.call_memory = total.peak_memory;
  total.wall_ns /= static_cast<double>(total.calls);
  total.cpu_ns /= static_cast<double>(total.calls);
  return reply;
}

}  // namespace qb

#include "exec/worker.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <iterator>

#include "exec/process.hpp"
#include "exec/sampling.hpp"
#include "util/error.hpp"
#include "util/stopwatch.hpp"

namespace qb {
namespace {

Descriptor open_in_parent(int number) {
  Descriptor file(
      open(fmt::format("/proc/{}/fd/{}", getppid(), number).c_str(), O_RDWR | O_CLOEXEC));
  if (!file) fail_with_errno("open", "the files of a job");
  return file;
}

// Gives the file a number that solver code is unlikely to write to by mistake.
Descriptor out_of_the_way(const Descriptor& file) {
  constexpr int kLowest = 200;
  Descriptor moved(fcntl(file.get(), F_DUPFD_CLOEXEC, kLowest));
  if (!moved) errno = EMFILE;  // the kernel calls a number past the limit invalid
  if (!moved) fail_with_errno("open", "the files of a job");
  return moved;
}

bool receive(JobFiles& files) { return read(STDIN_FILENO, &files, sizeof(files)) == sizeof(files); }

void tell_parent() { write_all(STDIN_FILENO, ".", "a message"); }

void serve_as_worker() {
  prctl(PR_SET_NAME, "qbench-worker");
  prepare_for_plugin_job();
  tell_parent();
  JobFiles files;
  if (!receive(files)) return;
  redirect({.errors = open_in_parent(files.errors).get()});
  const Descriptor reply = out_of_the_way(open_in_parent(files.reply));
  const Descriptor answers = out_of_the_way(open_in_parent(files.answers));
  const Job job = decode_job(Mapping(open_in_parent(files.job).get()).bytes());
  Heartbeat heartbeat(open_in_parent(files.heartbeat).get());
  AnswerLog log(answers.get());
  write_all(reply.get(), encode(run_plugin_job(job, log, heartbeat)), "the reply");
}

// Starting a worker is most of a sample's overhead, so several start side by side. All of them are
// ready and asleep before any is timed.
Server take_worker(int together, std::vector<Server>& waiting, const CommandLine& wrapper = {}) {
  std::erase_if(waiting,
                [](const Server& each) { return waitpid(each.pid, nullptr, WNOHANG) != 0; });
  if (waiting.empty()) {
    // A spawned child's peak memory starts at the peak of this process, so that is reset.
    std::ofstream("/proc/self/clear_refs") << 5;
    std::generate_n(std::back_inserter(waiting), together, [&] {
      return start_server(fmt::format("/proc/{}/exe", getpid()), kWorkerArgument, STDERR_FILENO,
                          wrapper);
    });
    for (std::array<char, 1> ready; const Server& each : waiting) {
      if (read_some(each.socket.get(), ready, "a worker").empty())
        throw UserError("it ended as it started");
    }
  }
  Server worker = std::move(waiting.back());
  waiting.pop_back();
  return worker;
}

Reply supervise_worker(const Job& job, JobFiles files, const Server& worker) {
  const Descriptor replies = out_of_the_way(memory_file());
  const Descriptor beats = memory_file();
  Heartbeat heartbeat(beats.get());
  const Ending ending = supervise(
      [&](int errors) {
        files = {files.job, replies.get(), files.answers, errors, beats.get()};
        send(worker.socket.get(), &files, sizeof(files), MSG_NOSIGNAL);
        return worker.pid;
      },
      {.seconds = job.settings.timeout, .heartbeat = &heartbeat, .memory = job.settings.memory});
  const Failure silent{Status::kCrashed,
                       "ended its process without an answer; return instead of calling exit()"};
  Reply reply = decode_reply(Mapping(replies.get()).bytes()).value_or(Reply{.failure = silent});
  if (ending.failure) reply.failure = ending.failure;
  reply.sample.peak_memory = ending.peak_memory;
  reply.signal = ending.signal;
  reply.solver_was_paused = ending.was_stopped;
  return reply;
}

Reply reply_to(const JobFiles& files, std::vector<Server>& waiting) {
  const Descriptor request = open_in_parent(files.job);
  const Descriptor answers = out_of_the_way(open_in_parent(files.answers));
  // This comes first, so that a large job does not count as the memory of later workers.
  Server worker = files.workers > 0 ? take_worker(files.workers, waiting) : Server();
  const Job job = decode_job(Mapping(request.get()).bytes());
  if (std::vector<Server> none; !job.solver.program && !job.wrapper.empty())
    worker = take_worker(1, none, job.wrapper);
  if (!job.solver.program)
    return supervise_worker(job, {.job = request.get(), .answers = answers.get()}, worker);
  if (job.kind == Job::Kind::kBuild) return build_program(job);
  AnswerLog log(answers.get());
  return calibrated([&] { return sample_program(job, log); });
}

void serve_as_keeper() {
  prctl(PR_SET_NAME, "solver-keeper");  // so that `killall -9 qbench` leaves it to clean up
  defer_interrupts();
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::signal(SIGXFSZ, SIG_IGN);
  count_pauses();
  std::vector<Server> waiting;
  for (JobFiles files; receive(files); throw_if_interrupted()) {
    const Stopwatch clock;
    const int earlier_pauses = pauses();
    Reply reply = reply_to(files, waiting);
    reply.seconds = clock.seconds();
    reply.keeper_was_paused = pauses() != earlier_pauses;
    reply.keeper_cpu_seconds = own_cpu_seconds();
    write_all(open_in_parent(files.reply).get(), encode(reply), "the reply");
    tell_parent();
    malloc_trim(0);  // a child's peak memory starts at this process's size
  }
}

}  // namespace

void serve_if_asked(std::span<char*> arguments) {
  const std::string_view role = arguments.size() == 2 ? arguments[1] : "";
  if (role != kWorkerArgument && role != kKeeperArgument) return;
  restore_environment();
  set_up_child();
  exit_after(role == kWorkerArgument ? serve_as_worker : serve_as_keeper);
}

}  // namespace qb

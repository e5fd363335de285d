#include "exec/worker.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <iterator>

#include "exec/sampling.hpp"
#include "process/confinement.hpp"
#include "process/file_view.hpp"
#include "process/messages.hpp"
#include "process/process.hpp"
#include "process/sandbox_pool.hpp"
#include "util/error.hpp"
#include "util/stopwatch.hpp"

namespace qb {
namespace {

// Gives the file a number that solver code is unlikely to write to by mistake.
Descriptor out_of_the_way(Descriptor file) {
  constexpr int kLowest = 200;
  Descriptor moved(fcntl(file.get(), F_DUPFD_CLOEXEC, kLowest));
  if (!moved) errno = EMFILE;  // the kernel calls a number past the limit invalid
  if (!moved) fail_with_errno("open", "the files of a job");
  return moved;
}

void tell_parent() { write_all(STDIN_FILENO, ".", "a message"); }

void serve_as_worker() {
  prctl(PR_SET_NAME, "qbench-worker");
  prepare_for_plugin_job();
  tell_parent();
  std::optional<Message> message = receive_message(STDIN_FILENO);
  if (!message) return;
  std::vector<Descriptor>& files = message->files;
  redirect({.errors = files[kErrorFile].get()});
  const Descriptor reply = out_of_the_way(std::move(files[kReplyFile]));
  const Descriptor answers = out_of_the_way(std::move(files[kAnswerFile]));
  const Order order = decode_order(Mapping(files[kOrderFile].get()).bytes());
  Heartbeat heartbeat(files[kHeartbeatFile].get());
  message.reset();
  AnswerLog log(answers.get());
  write_all(reply.get(), encode(run_plugin_job(order, log, heartbeat)), "the reply");
}

// Starting a worker is most of a sample's overhead, so several start side by side. All of them are
// ready and asleep before any is timed.
Server take_worker(int together, std::vector<Server>& waiting,
                   const fs::path& program = "/proc/self/exe", const CommandLine& wrapper = {}) {
  std::erase_if(waiting,
                [](const Server& each) { return waitpid(each.pid, nullptr, WNOHANG) != 0; });
  if (waiting.empty()) {
    // A spawned child's peak memory starts at the peak of this process, so that is reset.
    std::ofstream("/proc/self/clear_refs") << 5;
    std::generate_n(std::back_inserter(waiting), together,
                    [&] { return start_server(program, kWorkerArgument, STDERR_FILENO, wrapper); });
    for (std::array<char, 1> ready; const Server& each : waiting) {
      if (read_some(each.socket.get(), ready, "a worker").empty())
        throw UserError("it ended as it started");
    }
  }
  Server worker = std::move(waiting.back());
  waiting.pop_back();
  return worker;
}

Reply supervise_worker(const Order& order, const Message& message, const Server& worker) {
  const Descriptor replies = memory_file();
  const Descriptor beats = memory_file();
  Heartbeat heartbeat(beats.get());
  const Ending ending = supervise(
      [&](int errors) {
        send_message(worker.socket.get(), {message.files[kOrderFile].get(), replies.get(),
                                           message.files[kAnswerFile].get(), errors, beats.get()});
        return worker.pid;
      },
      {.seconds = order.timeout,
       .heartbeat = &heartbeat,
       .memory = order.memory,
       .processes = order.sandbox ? kMaxProcesses : 0});
  const Failure silent{Status::kCrashed, kEndedItsProcess};
  Reply reply = decode_reply(Mapping(replies.get()).bytes()).value_or(Reply{.failure = silent});
  if (ending.failure) reply.failure = failure_of(*ending.failure);
  if (auto* measured = std::get_if<Measurement>(&reply.result))
    measured->sample.peak_memory = ending.peak_memory;
  // This is not for a solver to say.
  reply.conduct = {.solver_was_paused = ending.was_stopped, .signal = ending.signal};
  return reply;
}

Reply do_job(const Order& order, const Message& message, Server worker,
             const fs::path& worker_file) {
  if (order.is_build()) return build_program(order);
  if (const auto* call = std::get_if<CallProgram>(&order.action)) {
    if (call->is_traced) return trace_program(order);
    AnswerLog log(message.files[kAnswerFile].get());
    return calibrated([&] { return sample_program(order, log); });
  }
  std::optional<FreshStart> start;
  if (order.sandbox) fs::current_path(start.emplace().folder());
  if (std::vector<Server> none; !worker.socket)
    worker = take_worker(1, none, worker_file, order.wrapper);
  return supervise_worker(order, message, worker);
}

// Hands the order on to the keeper inside its sandbox.
Reply do_job_in(SandboxPool& sandboxes, const Order& order, const Message& message) {
  std::optional<Reply> reply;
  sandboxes.use(*order.sandbox, order.is_build() || !order.wrapper.empty(), [&](int socket) {
    const Descriptor replies = memory_file();
    if (send_and_wait(socket, {message.files[kOrderFile].get(), replies.get(),
                               message.files[kAnswerFile].get()}))
      reply = decode_reply(Mapping(replies.get()).bytes());
    return reply ? std::optional(reply->conduct.keeper_cpu_seconds) : std::nullopt;
  });
  if (!reply)
    return {.failure = Failure{Status::kCrashed, "its keeper was killed"},
            .conduct = {.signal = SIGKILL}};
  if (reply->failure) {
    std::string& said = reply->failure->message;
    said = replace_all(said, kOutside, "");
    if (const auto rule = denial_in(said, *order.sandbox)) said = *rule + ": " + said;
  }
  return *reply;
}

Order order_in(const Message& message) {
  return decode_order(Mapping(message.files[kOrderFile].get()).bytes());
}

void serve_jobs(const std::function<Reply(const Message&)>& reply_to) {
  while (const std::optional<Message> message = receive_message(STDIN_FILENO)) {
    const Stopwatch clock;
    const int earlier_pauses = pauses();
    Reply reply = reply_to(*message);
    reply.conduct.seconds = clock.seconds();
    reply.conduct.keeper_was_paused |= pauses() != earlier_pauses;
    reply.conduct.keeper_cpu_seconds += own_cpu_seconds();
    write_all(message->files[kReplyFile].get(), encode(reply), "the reply");
    tell_parent();
    malloc_trim(0);  // a child's peak memory starts at this process's size
    throw_if_interrupted();
  }
}

void serve_as_keeper() {
  prctl(PR_SET_NAME, "solver-keeper");  // so that `killall -9 qbench` leaves it to clean up
  defer_interrupts();
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::signal(SIGXFSZ, SIG_IGN);
  count_pauses();
  const fs::path worker_file = fs::read_symlink("/proc/self/exe");
  std::vector<Server> waiting;
  SandboxPool sandboxes([&] {
    serve_jobs([&](const Message& message) {
      return do_job(order_in(message), message, Server(), worker_file);
    });
  });
  serve_jobs([&](const Message& message) {
    // This comes first, so that a large job does not count as the memory of later workers.
    Server worker = message.number > 0 ? take_worker(message.number, waiting) : Server();
    const Order order = order_in(message);
    Reply reply = order.sandbox ? do_job_in(sandboxes, order, message)
                                : do_job(order, message, std::move(worker), worker_file);
    reply.conduct.keeper_cpu_seconds = sandboxes.cpu_seconds();
    return reply;
  });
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

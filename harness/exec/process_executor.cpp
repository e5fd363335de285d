#include "exec/process_executor.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "exec/answer_log.hpp"
#include "exec/fault.hpp"
#include "process/messages.hpp"
#include "process/process.hpp"
#include "process/process_tree.hpp"
#include "util/error.hpp"

namespace qb {
namespace {

// How many workers the keeper starts if it has none waiting.
int workers_for(const Order& order) {
  if (order.program() != nullptr || order.sandbox || !order.wrapper.empty()) return 0;
  // Waiting workers must not use up a tight limit on processes.
  constexpr rlim_t kAmpleProcesses = 500;
  rlimit processes{};
  getrlimit(RLIMIT_NPROC, &processes);
  return std::holds_alternative<ListPlugin>(order.action) || processes.rlim_cur < kAmpleProcesses
             ? 1
             : 8;
}

std::string input_for(const Job& job) {
  if (job.input) return *job.input;
  if (job.watches_input) return standard_input({}, {job.problem.n});
  if (job.solver.abilities.takes_queens) return placed_queens_text(job.problem);
  return standard_input(job.solver.program()->convention.value_or(Convention()), {job.problem.n});
}

Order order_for(const Job& job) {
  Order order{{},          job.solver.sandbox, job.settings.timeout, job.settings.memory_limit(),
              job.problem, job.wrapper};
  if (const Program* program = job.solver.program()) {
    order.action =
        CallProgram{*program, input_for(job), job.settings.min_time, job.watches_input, job.cores};
  } else {
    order.action = CallPlugin{*job.solver.plugin(), job.kind, job.settings.min_time, job.min_calls};
  }
  return order;
}

}  // namespace

class ProcessExecutor::Keeper {
 public:
  // Returns whether the keeper lived to the end of the order.
  bool serve(const std::vector<int>& files, int workers) const {
    return send_and_wait(socket_.get(), files, workers);
  }

  std::string errors() const { return std::string(trim(Mapping(errors_.get()).bytes())); }

 private:
  ProcessTree tree_;
  Descriptor errors_ = memory_file();
  Descriptor socket_ = start_server(worker_program(), kKeeperArgument, errors_.get()).socket;
};

ProcessExecutor::ProcessExecutor() = default;
ProcessExecutor::~ProcessExecutor() = default;

ProcessExecutor::Delivery ProcessExecutor::try_once(const Order& order) {
  // A keeper that dies once was probably killed from outside, which is not the solver's fault.
  for (int tries = 0; tries < 2; ++tries) {
    // An exception ends this keeper too, and with it the solver.
    auto keeper = keeper_ ? std::move(keeper_) : std::make_unique<Keeper>();
    const Descriptor request = memory_file(encode(order));
    const Descriptor reply = memory_file();
    Descriptor answers = memory_file();
    if (keeper->serve({request.get(), reply.get(), answers.get()}, workers_for(order))) {
      keeper_ = std::move(keeper);
      return {decode_reply(Mapping(reply.get()).bytes()).value(), std::move(answers)};
    }
    if (tries > 0 && !keeper->errors().empty()) throw KeeperFault(keeper->errors());
  }
  return {{Failure{Status::kCrashed, "its worker was killed twice in a row"}}, memory_file()};
}

ProcessExecutor::Delivery ProcessExecutor::carry_out(const Order& order,
                                                     const std::string& solver) {
  for (int tries = 0;; ++tries) {
    Delivery delivery = try_once(order);
    if (!must_repeat(order, delivery.reply, tries, solver)) return delivery;
  }
}

JobResult ProcessExecutor::run(const Job& job) {
  auto [reply, answers] = carry_out(order_for(job), job.solver.name);
  job_seconds_ += reply.conduct.seconds;
  JobResult result{reply.failure, std::move(reply.get<Measurement>()), reply.conduct.seconds};
  result.measured.sample.other_load =
      load_.other_load(own_cpu_seconds() + reply.conduct.keeper_cpu_seconds);
  result.answer_storage = std::make_unique<Mapping>(answers.get());
  result.answers = read_answers(result.answer_storage->bytes());
  for (Answer& answer : result.answers) answer.storage = result.answer_storage.get();
  return result;
}

FilesUsed ProcessExecutor::trace(const Job& job) {
  Order order = order_for(job);
  std::get<CallProgram>(order.action).is_traced = true;
  return files_in(carry_out(order, job.solver.name).reply.get<std::string>());
}

PluginListing ProcessExecutor::list(const std::string& library,
                                    const std::optional<Sandbox>& sandbox) {
  Reply reply = carry_out({ListPlugin{library}, sandbox, kLoadingTimeout}, "").reply;
  return {reply.failure, reply.get<std::vector<Solver>>()};
}

BuildLog ProcessExecutor::build(const Solver& solver, double timeout) {
  Reply reply =
      carry_out({BuildProgram{*solver.program()}, solver.sandbox, timeout}, solver.name).reply;
  return {reply.failure, reply.get<std::string>()};
}

void ProcessExecutor::side_by_side(const Pieces& pieces, std::size_t at_once) {
  // Each copy of this process starts a keeper of its own, and must end it.
  keeper_.reset();
  Pieces with_own_keepers = pieces;
  with_own_keepers.work = [&](std::size_t piece) {
    std::string result = pieces.work(piece);
    keeper_.reset();
    return result;
  };
  do_side_by_side(with_own_keepers, at_once);
}

double ProcessExecutor::working_seconds() const { return job_seconds_ + own_cpu_seconds(); }

// qbench-worker loads fewer libraries than qbench, and so starts sooner. A copy of qbench that was
// moved without it does the same work itself.
fs::path worker_program() {
  const fs::path self = "/proc/self/exe";
  const fs::path worker = fs::read_symlink(self).replace_filename("qbench-worker");
  return access(worker.c_str(), X_OK) == 0 ? worker : self;
}

}  // namespace qb

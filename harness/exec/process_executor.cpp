#include "exec/process_executor.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "exec/fault.hpp"
#include "process/process.hpp"
#include "process/process_tree.hpp"
#include "util/error.hpp"

namespace qb {
namespace {

// A running keeper. Destroying this ends it, and every process below it.
class Keeper {
 public:
  // Returns whether the keeper lived to the end of the job.
  bool serve(const std::vector<int>& files, int workers) const {
    return exchange_job(socket_.get(), files, workers);
  }

  std::string errors() const { return std::string(trim(Mapping(errors_.get()).bytes())); }

  double cpu_seconds = 0;

 private:
  ProcessTree tree_;
  Descriptor errors_ = memory_file();
  Descriptor socket_ = start_server(worker_program(), kKeeperArgument, errors_.get()).socket;
};

std::unique_ptr<Keeper> idle_keeper;

// Waiting workers must not use up a tight limit on processes.
int workers_for(const Job& job) {
  constexpr rlim_t kAmpleProcesses = 500;
  rlimit processes{};
  getrlimit(RLIMIT_NPROC, &processes);
  if (job.solver.program || job.solver.sandbox || !job.wrapper.empty()) return 0;
  return job.kind == Job::Kind::kList || processes.rlim_cur < kAmpleProcesses ? 1 : 8;
}

JobResult try_job(const Job& job) {
  const int workers = workers_for(job);
  // A keeper that dies once was probably killed from outside, which is not the solver's fault.
  for (bool may_retry = true;; may_retry = false) {
    auto keeper = idle_keeper ? std::move(idle_keeper) : std::make_unique<Keeper>();
    const Descriptor request = memory_file(encode(job));
    const Descriptor replies = memory_file();
    const Descriptor answers = memory_file();
    const bool finished = keeper->serve({request.get(), replies.get(), answers.get()}, workers);
    if (!finished && may_retry) continue;
    if (!finished && !keeper->errors().empty())
      throw MachineFault("a worker failed: {}", keeper->errors());

    const Failure lost{Status::kCrashed, "its worker was killed twice in a row"};
    JobResult result;
    result.reply = decode_reply(Mapping(replies.get()).bytes()).value_or(Reply{.failure = lost});
    result.answer_storage = std::make_unique<Mapping>(answers.get());
    result.answers = read_answers(result.answer_storage->bytes());
    for (Answer& answer : result.answers) answer.storage = result.answer_storage.get();
    keeper->cpu_seconds = result.reply.keeper_cpu_seconds;
    if (finished) idle_keeper = std::move(keeper);
    return result;
  }
}

}  // namespace

JobResult run_job(const Job& job) {
  for (int tries = 0;; ++tries) {
    JobResult result = try_job(job);
    if (!must_repeat(job, result.reply, tries)) return result;
  }
}

void with_own_keeper(const std::function<void()>& body) {
  [[maybe_unused]] static const Keeper* const parents = idle_keeper.release();
  const std::unique_ptr<std::unique_ptr<Keeper>, void (*)(std::unique_ptr<Keeper>*)> closer(
      &idle_keeper, [](std::unique_ptr<Keeper>* keeper) { keeper->reset(); });
  body();
}

double cpu_seconds_of_jobs() { return idle_keeper ? idle_keeper->cpu_seconds : 0; }

// qbench-worker loads fewer libraries than qbench, and so starts sooner. A copy of qbench that was
// moved without it does the same work itself.
fs::path worker_program() {
  const fs::path self = "/proc/self/exe";
  const fs::path worker = fs::read_symlink(self).replace_filename("qbench-worker");
  return access(worker.c_str(), X_OK) == 0 ? worker : self;
}

}  // namespace qb

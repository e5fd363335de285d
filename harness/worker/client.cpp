#include "worker/client.hpp"

#include <unistd.h>

#include "process/spawn.hpp"
#include "process/supervise.hpp"
#include "text/error.hpp"
#include "text/words.hpp"
#include "worker/answer_log.hpp"

namespace qb {

JobResult run_job(const Job& job) {
  // A worker that dies once was probably killed from outside, which is no fault of the solver.
  for (bool may_retry = true;; may_retry = false) {
    const Descriptor request = memory_file(encode(job));
    const Descriptor replies = memory_file();
    const Descriptor answers = memory_file();
    const Ending ending = supervise(
        [&](int errors) {
          return spawn_self(
              {"solver-keeper", std::string(kWorkerArgument), std::to_string(getpid())},
              {request.get(), replies.get(), errors}, answers.get());
        },
        {});
    const std::optional<Reply> reply = decode_reply(Mapping(replies.get()).bytes());
    if (!reply && may_retry) continue;
    if (!reply && ending.exit_code == kBadInput)
      throw UserError("a worker {}", replace_all(ending.errors, "error: ", "failed: "));
    const Failure lost{Status::kCrashed, "its worker " + (ending.failure ? ending.failure->message
                                                                         : "gave no reply")};
    JobResult result;
    result.reply = reply.value_or(Reply{.failure = lost});
    result.answer_storage = std::make_unique<Mapping>(answers.get());
    result.answers = read_answers(result.answer_storage->bytes());
    return result;
  }
}

}  // namespace qb

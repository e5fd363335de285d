#include "process/sandbox_pool.hpp"

#include <sys/wait.h>

#include "process/confinement.hpp"
#include "process/file_view.hpp"
#include "process/process_tree.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"

namespace qb {

SandboxPool::Open::~Open() {
  if (keeper.pid > 0 && kill(keeper.pid, SIGKILL) == 0) waitpid(keeper.pid, nullptr, 0);
}

Reply SandboxPool::reply_to(const Job& job, const Message& message) {
  constexpr std::size_t kMaxOpen = 16;
  const Sandbox& sandbox = *job.solver.sandbox;
  const bool may_write = job.kind == Job::Kind::kBuild || !job.wrapper.empty();
  const auto known = std::ranges::find(open_, sandbox, &Open::sandbox);
  if (known != open_.end() && !may_write) {
    open_.splice(open_.begin(), open_, known);
  } else {
    open(sandbox, may_write);
  }
  const std::optional<Reply> answered = ask(open_.front(), message);
  if (!answered || may_write) open_.pop_front();
  if (open_.size() > kMaxOpen) open_.pop_back();
  Reply reply = answered.value_or(
      Reply{.failure = Failure{Status::kCrashed, "its keeper was killed"}, .signal = SIGKILL});
  if (reply.failure) {
    std::string& said = reply.failure->message;
    said = replace_all(said, kOutside, "");
    if (const auto rule = denial_in(said, sandbox)) said = *rule + ": " + said;
  }
  return reply;
}

double SandboxPool::cpu_seconds() const {
  double total = 0;
  for (const Open& each : open_) total += each.cpu_seconds;
  return total;
}

void SandboxPool::open(const Sandbox& sandbox, bool may_write) {
  Open& added = open_.emplace_front();
  added.sandbox = sandbox;
  if (sandbox.level < Confinement::kWrites)
    fs::permissions(added.scratch.emplace().path(), fs::perms::all);
  added.keeper = start_sandbox(sandbox, may_write, added.scratch ? added.scratch->path() : "",
                               added.errors.get(), serve_);
}

std::optional<Reply> SandboxPool::ask(Open& open, const Message& message) {
  const Descriptor replies = memory_file();
  // Without namespaces, a program may kill its keeper and live on.
  std::optional<ProcessTree> orphans;
  if (open.scratch) orphans.emplace();
  if (!exchange_job(open.keeper.socket.get(), {message.files[kJobFile].get(), replies.get(),
                                               message.files[kAnswerFile].get()})) {
    if (const Mapping said(open.errors.get()); !said.bytes().empty())
      throw UserError("{}", said.bytes());
    return std::nullopt;
  }
  std::optional<Reply> reply = decode_reply(Mapping(replies.get()).bytes());
  if (reply) open.cpu_seconds = reply->keeper_cpu_seconds;
  return reply;
}

}  // namespace qb

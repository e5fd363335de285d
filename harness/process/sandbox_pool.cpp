#include "process/sandbox_pool.hpp"

#include <sys/wait.h>

#include <algorithm>

#include "process/confinement.hpp"
#include "process/process_tree.hpp"
#include "util/error.hpp"

namespace qb {

SandboxPool::Open::~Open() {
  if (server.pid > 0 && kill(server.pid, SIGKILL) == 0) waitpid(server.pid, nullptr, 0);
}

void SandboxPool::use(const Sandbox& sandbox, bool may_write, const Exchange& exchange) {
  constexpr std::size_t kMaxOpen = 16;
  const auto known = std::ranges::find(open_, sandbox, &Open::sandbox);
  if (known != open_.end() && !may_write) {
    open_.splice(open_.begin(), open_, known);
  } else {
    open(sandbox, may_write);
  }
  if (!ask(open_.front(), exchange) || may_write) open_.pop_front();
  if (open_.size() > kMaxOpen) open_.pop_back();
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
  added.server = start_sandbox(sandbox, may_write, added.scratch ? added.scratch->path() : "",
                               added.errors.get(), serve_);
}

bool SandboxPool::ask(Open& open, const Exchange& exchange) {
  // Without namespaces, a program may kill the server and live on.
  std::optional<ProcessTree> orphans;
  if (open.scratch) orphans.emplace();
  if (const std::optional<double> cpu_seconds = exchange(open.server.socket.get())) {
    open.cpu_seconds = *cpu_seconds;
    return true;
  }
  if (const Mapping said(open.errors.get()); !said.bytes().empty())
    throw UserError("{}", said.bytes());
  return false;
}

}  // namespace qb

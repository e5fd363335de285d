#include "run/discovery.hpp"

#include "text/error.hpp"
#include "worker/client.hpp"

namespace qb {

Registry discover_solvers() {
  Registry registry;
  const Reply reply = run_job({.kind = Job::Kind::kList}).reply;
  if (reply.failure)
    throw UserError("cannot list the built-in solvers: {}", reply.failure->message);
  for (const SolverInfo& solver : reply.solvers) registry.add(solver);
  return registry;
}

}  // namespace qb

#include "run/builds.hpp"

#include "io/console.hpp"
#include "worker/client.hpp"

namespace qb {
namespace {

// A solver's own limits are for its calls; a compiler needs more.
constexpr double kBuildTimeout = 300;

}  // namespace

const ReadySolver& Builds::ready(const SolverInfo& solver) {
  const auto [entry, is_new] = built_.try_emplace(solver.name, solver, std::nullopt);
  ReadySolver& ready = entry->second;
  if (!is_new || !solver.program) return ready;
  if (!scratch_) scratch_.emplace();
  const fs::path folder = scratch_->path() / std::to_string(built_.size());
  make_folder(folder);
  ready.info.program->placeholders["build"] = folder;
  if (solver.program->build.empty()) return ready;
  show_progress("building " + solver.name);
  log_detail("building " + solver.name);
  ready.failure =
      run_job(
          {.kind = Job::Kind::kBuild, .solver = ready.info, .settings = {.timeout = kBuildTimeout}})
          .reply.failure;
  return ready;
}

}  // namespace qb

#include "run/builds.hpp"

#include <fmt/format.h>

#include "io/console.hpp"
#include "run/replacement_watch.hpp"
#include "text/words.hpp"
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

void Builds::ready_all(Plan& plan, const Registry& registry) {
  ReplacementWatch watch;
  // Those without a build come first, so that their files are seen before any build.
  for (const bool with_build : {false, true}) {
    for (const Case& each : plan.cases) {
      const SolverInfo& solver = registry.at(each.solver);
      const bool has_build = solver.program && !solver.program->build.empty();
      if (has_build != with_build || built_.contains(solver.name)) continue;
      const SolverInfo& made = ready(solver).info;
      if (made.program) watch.note(made);
    }
  }
  const std::vector<std::string> replaced = watch.replaced();
  if (replaced.empty()) return;
  plan.warnings.push_back(
      fmt::format("Another solver's build changed a file that a solver runs: {}. Its results may "
                  "be those of the other's program; build into \"{{build}}\" and run from there.",
                  some_of(replaced)));
}

}  // namespace qb

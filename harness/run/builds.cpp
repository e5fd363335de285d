#include "run/builds.hpp"

#include <fmt/format.h>

#include <algorithm>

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
  const auto has_build = [&](const Case& each) {
    const std::optional<Program>& program = registry.at(each.solver).program;
    return program && !program->build.empty();
  };
  // Watching reads every file that a command names, and only a build can change one.
  const bool watches = std::ranges::any_of(plan.cases, has_build);
  ReplacementWatch watch;
  // Those without a build come first, so that their files are seen before any build.
  for (const bool with_build : {false, true}) {
    for (const Case& each : plan.cases) {
      if (built_.contains(each.solver) || has_build(each) != with_build) continue;
      const SolverInfo& made = ready(registry.at(each.solver)).info;
      if (watches && made.program) watch.note(made);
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

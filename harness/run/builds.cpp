#include "run/builds.hpp"

#include "io/console.hpp"
#include "run/program_files.hpp"
#include "text/error.hpp"
#include "text/escape.hpp"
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
  claim_files(ready.info);
  return ready;
}

void Builds::claim_files(const SolverInfo& solver) {
  const Program& program = *solver.program;
  for (const std::string& word : fill_in(program.run, program.placeholders)) {
    for (const fs::path& path : paths_named_in(word, program.folder)) {
      const std::string checksum = checksum_of_file(path);
      if (checksum.empty()) continue;
      Claim& claim =
          claims_.try_emplace(fs::weakly_canonical(path), &solver, checksum).first->second;
      // The same build need not give the same bytes twice.
      if (build_steps(*claim.solver->program) == build_steps(program)) claim.checksum = checksum;
      if (claim.checksum == checksum) continue;
      throw UserError(
          "{}: the build of {} replaced {}, which {} runs; build into \"{{build}}\" and run from "
          "there",
          solver.origin, quote(solver.name), path.lexically_normal().string(),
          quote(claim.solver->name));
    }
  }
}

}  // namespace qb

#include "exec/builds.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "exec/client.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// A solver's own limits are for its calls; a compiler needs more.
constexpr double kBuildTimeout = 300;

}  // namespace

std::optional<Failure> build(const Solver& solver) {
  if (solver.program->build.empty()) return std::nullopt;
  show_progress("building " + solver.name);
  log_detail("building " + solver.name);
  return run_job(
             {.kind = Job::Kind::kBuild, .solver = solver, .settings = {.timeout = kBuildTimeout}})
      .reply.failure;
}

fs::path Builds::new_folder() {
  if (!scratch_) scratch_.emplace();
  fs::path folder = scratch_->path() / std::to_string(++folders_);
  make_folder(folder);
  return folder;
}

void Builds::add(ReadySolver solver) {
  keep_library(solver.info);
  const std::string name = solver.info.name;
  built_.try_emplace(name, std::move(solver));
}

// The run goes on with a copy in memory, whatever a rebuild does to the file.
void Builds::keep_library(Solver& solver) {
  if (solver.library.empty() || solver.source) return;
  const auto [copy, is_new] = libraries_.try_emplace(solver.library);
  if (is_new) {
    const Mapping library(open_for_reading(solver.library).get());
    // A library that looks for files beside itself must stay where it is.
    const auto has = [&](const char* text) {
      return library.bytes().find(text) != std::string_view::npos;
    };
    if (!has("$ORIGIN") && !has("${ORIGIN}") && !has("dladdr"))
      copy->second = memory_file(library.bytes());
  }
  if (copy->second) solver.library = fmt::format("/proc/{}/fd/{}", getpid(), copy->second.get());
}

const ReadySolver& Builds::ready(const Solver& solver) {
  const auto [entry, is_new] = built_.try_emplace(solver.name, solver, std::nullopt);
  ReadySolver& ready = entry->second;
  if (!is_new) return ready;
  keep_library(ready.info);
  if (!solver.program) return ready;
  ready.info.program->placeholders["build"] = new_folder();
  const auto [result, is_first] = by_steps_.try_emplace(build_steps(*ready.info.program));
  if (is_first) result->second = build(ready.info);
  ready.failure = result->second;
  return ready;
}

void Builds::ready_all(Plan& plan, const Registry& registry, SolverFiles& files) {
  // Those without a build come first, so that their files are seen before any build.
  for (const bool with_build : {false, true}) {
    for (const SolverRecord& record : plan.solvers) {
      const Solver& solver = registry.at(record.name);
      if (with_build == (solver.program && !solver.program->build.empty()))
        files.fingerprint(ready(solver).info);
    }
  }
  const std::vector<std::string> changed = files.refresh();
  if (changed.empty()) return;
  plan.warnings.push_back(
      fmt::format("Another solver's build changed a file that a solver runs: {}. Its results may "
                  "be those of the other's program; build into \"{{build}}\" and run from there.",
                  some_of(changed)));
}

}  // namespace qb

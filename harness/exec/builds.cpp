#include "exec/builds.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "exec/client.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

// A solver's own limits are for its calls; a compiler needs more.
constexpr double kBuildTimeout = 300;

std::optional<Failure> run_steps(const Solver& solver) {
  if (solver.program->build.empty()) return std::nullopt;
  show_progress("building " + solver.name);
  log_detail("building " + solver.name);
  return run_job(
             {.kind = Job::Kind::kBuild, .solver = solver, .settings = {.timeout = kBuildTimeout}})
      .reply.failure;
}

}  // namespace

fs::path Builds::new_folder() {
  if (!scratch_) scratch_.emplace();
  fs::path folder = scratch_->path() / std::to_string(++folders_);
  make_folder(folder);
  return folder;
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

void Builds::build(Solver& solver) {
  if (!solver.program) return keep_library(solver);
  Placeholders& placeholders = solver.program->placeholders;
  if (!placeholders.contains("build")) placeholders["build"] = new_folder();
  // Commands with the same steps share one build. A source's steps run in a folder of its own.
  const auto [result, is_first] = by_steps_.try_emplace(build_steps(*solver.program));
  if (is_first || solver.source) result->second = run_steps(solver);
  solver.failure = result->second;
}

}  // namespace qb

#include "source/builds.hpp"

#include <unistd.h>

#include "util/log.hpp"

namespace qb {
namespace {

// A solver's own limits are for its calls; a compiler needs more.
constexpr double kBuildTimeout = 300;

std::optional<Failure> run_steps(Executor& executor, const Solver& solver) {
  if (solver.program()->build.empty()) return std::nullopt;
  show_progress("building " + solver.name);
  log_detail("building " + solver.name);
  return executor.build(solver, kBuildTimeout).failure;
}

// A sandbox may run as another user. The root folder keeps the machine's other users out.
void open_to_all(const fs::path& folder) {
  std::error_code not_ours;
  fs::permissions(folder, fs::perms::all, not_ours);
  for (const auto& entry : fs::recursive_directory_iterator(folder, not_ours)) {
    if (!entry.is_symlink())
      fs::permissions(
          entry,
          entry.is_directory() ? fs::perms::all : fs::perms::others_read | fs::perms::others_write,
          fs::perm_options::add, not_ours);
  }
}

}  // namespace

const fs::path& Builds::root() { return (scratch_ ? *scratch_ : scratch_.emplace()).path(); }

fs::path Builds::new_folder() {
  // Several processes may ask at once.
  std::string folder = fs::canonical(root()) / "XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) fail_with_errno("create a folder in", root().string());
  open_to_all(folder);
  return folder;
}

// The run goes on with a copy in memory, whatever a rebuild does to the file.
void Builds::keep_library(Solver& solver) {
  std::string& path = solver.plugin()->library;
  if (path.empty() || solver.info.source) return;
  const auto [copy, is_new] = libraries_.try_emplace(path);
  if (is_new) {
    const Mapping library(open_for_reading(path).get());
    // A library that looks for files beside itself must stay where it is.
    const auto has = [&](const char* text) {
      return library.bytes().find(text) != std::string_view::npos;
    };
    if (!has("$ORIGIN") && !has("${ORIGIN}") && !has("dladdr"))
      copy->second = memory_file(library.bytes());
  }
  if (copy->second) path = path_of(copy->second);
}

void Builds::build(Solver& solver) {
  if (solver.program() == nullptr) return keep_library(solver);
  Placeholders& placeholders = solver.program()->placeholders;
  if (!placeholders.contains("build")) placeholders["build"] = new_folder();
  if (solver.sandbox) open_to_all(solver.sandbox->writable.back());
  // Commands with the same steps share one build. A source's steps run in a folder of its own.
  const auto [result, is_first] = by_steps_.try_emplace(build_steps(*solver.program()));
  if (is_first || solver.info.source) result->second = run_steps(executor_, solver);
  solver.info.failure = result->second;
  solver.info.does_not_build = result->second.has_value();
}

Solver Builds::build_copy(const Solver& solver, const std::function<void(Program&)>& edit) {
  const std::string old_root = solver.sandbox->writable.back();
  const std::string root = new_folder();
  fs::copy(old_root, root, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
  Solver copy = solver;
  Program& program = copy.code.emplace<Program>(
      solver.program() != nullptr ? *solver.program() : solver.origin.recipe->program);
  program.folder = program.placeholders["build"] =
      root + solver.origin.recipe->program.folder.substr(old_root.size());
  std::ranges::replace(copy.sandbox->readable, old_root, root);
  copy.sandbox->writable.back() = root;
  edit(program);
  build(copy);
  copy.origin.recipe->program = program;
  if (const Plugin* plugin = solver.plugin())
    copy.code = Plugin{plugin->name, program.folder + "/plugin.so"};
  return copy;
}

}  // namespace qb

#include "source/commits.hpp"

#include "exec/process_executor.hpp"
#include "util/regex.hpp"

namespace qb {

std::string commit_of(const Solver& solver) {
  const fs::path path = solver.source    ? solver.source->file
                        : solver.program ? solver.program->folder + "/"
                                         : solver.library;
  if (path.empty()) return "";
  std::error_code absent;
  const fs::path whole = fs::weakly_canonical(fs::absolute(path), absent);
  fs::path root = whole;
  for (; !fs::exists(root / ".git", absent); root = root.parent_path()) {
    if (root == root.parent_path()) return "";
  }
  // A repository can make git run its own commands, so git is confined as the solver is.
  std::optional<Sandbox> sandbox = solver.sandbox;
  if (sandbox) sandbox->readable.push_back(root);
  const auto git = [&](CommandLine words) {
    words.insert(words.begin(), {"git", "-C", root, "--no-optional-locks", "--literal-pathspecs",
                                 "-c", "core.fsmonitor=false"});
    return run_job({.solver = {.program = Program{words}, .sandbox = sandbox},
                    .settings = {.min_time = 0}})
        .reply;
  };
  // An executable or a library is built from what is tracked, but a source must be so itself.
  if (solver.source && !solver.source->language.empty() &&
      git({"ls-files", "--error-unmatch", "--", whole.lexically_relative(root)}).failure)
    return "";
  const Reply reply = git({"status", "--porcelain=v2", "--branch", "--untracked-files=no"});
  static const Regex commit(R"(branch\.oid ([0-9a-f]{12}))");
  static const Regex change(R"((?m)^[^#\n])");
  const auto found = commit.find_in(reply.printed);
  return !found || reply.failure ? ""
                                 : std::string(*found) + (change.find_in(reply.printed) ? "+" : "");
}

}  // namespace qb

#include "bench/commits.hpp"

#include "exec/client.hpp"
#include "util/regex.hpp"

namespace qb {

std::string commit_of(const Solver& solver) {
  const fs::path path = solver.source    ? solver.source->file
                        : solver.program ? solver.program->folder + "/"
                                         : solver.library;
  if (path.empty()) return "";
  std::error_code absent;
  fs::path root = fs::weakly_canonical(fs::absolute(path), absent);
  for (; !fs::exists(root / ".git", absent); root = root.parent_path()) {
    if (root == root.parent_path()) return "";
  }
  // A repository can make git run its own commands, so git is confined as the solver is.
  std::optional<Sandbox> sandbox = solver.sandbox;
  if (sandbox) sandbox->readable.push_back(root);
  const CommandLine status{"git",      "-C",
                           root,       "--no-optional-locks",
                           "-c",       "core.fsmonitor=false",
                           "status",   "--porcelain=v2",
                           "--branch", "--untracked-files=no"};
  const Reply reply = run_job({.solver = {.program = Program{status}, .sandbox = sandbox},
                               .settings = {.min_time = 0}})
                          .reply;
  static const Regex commit(R"(branch\.oid ([0-9a-f]{12}))");
  static const Regex change(R"((?m)^[^#\n])");
  const auto found = commit.find_in(reply.printed);
  return !found || reply.failure ? ""
                                 : std::string(*found) + (change.find_in(reply.printed) ? "+" : "");
}

}  // namespace qb

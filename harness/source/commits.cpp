#include "source/commits.hpp"

#include "util/regex.hpp"

namespace qb {

std::string commit_of(Executor& executor, const Solver& solver) {
  const fs::path path = solver.info.source            ? solver.info.source->file
                        : solver.program() != nullptr ? solver.program()->folder + "/"
                                                      : solver.plugin()->library;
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
    return run_tool(executor, words, sandbox);
  };
  // An executable or a library is built from what is tracked, but a source must be so itself.
  if (solver.info.source && !solver.info.source->language.empty() &&
      git({"ls-files", "--error-unmatch", "--", whole.lexically_relative(root)}).failure)
    return "";
  const JobResult result = git({"status", "--porcelain=v2", "--branch", "--untracked-files=no"});
  const std::string& printed = result.measured.output.printed;
  static const Regex commit(R"(branch\.oid ([0-9a-f]{12}))");
  static const Regex change(R"((?m)^[^#\n])");
  const auto found = commit.find_in(printed);
  return !found || result.failure ? "" : std::string(*found) + (change.find_in(printed) ? "+" : "");
}

}  // namespace qb

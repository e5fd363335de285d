#include "source/toolchains.hpp"

#include <unistd.h>

#include "process/process.hpp"
#include "source/project.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Why a sandbox of this kind cannot be set up, if it cannot.
std::optional<std::string> obstacle_to(const Sandbox& sandbox, Executor& executor) try {
  const auto failure =
      executor.build({.code = Program(), .sandbox = sandbox}, Settings().timeout).failure;
  return failure ? std::optional(failure->message) : std::nullopt;
} catch (const KeeperFault& fault) {
  return fault.cause;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Shows the usual parts of an installation, since its folder may hold the user's own files too.
void show_installation(const fs::path& tool, Sandbox& sandbox) {
  static const Regex part(
      R"(^(?:lib\w*|include|conf|pkg|versions|plugins|pyenv\.d|VERSION|go\.env|release|pyvenv\.cfg|.*-linux-.*)$)");
  std::error_code absent;
  const fs::path real = fs::weakly_canonical(tool, absent);
  for (const fs::path& file : {tool, real}) {
    sandbox.readable.push_back(file);
    const fs::path prefix = file.parent_path().parent_path();
    if (file != real && !fs::exists(prefix / "pyvenv.cfg", absent)) continue;
    if (file.parent_path().filename() != "bin" && file.parent_path().filename() != "shims")
      continue;
    for (const fs::path& entry : fs::directory_iterator(prefix, absent)) {
      if (part.find_in(entry.filename().native())) sandbox.readable.push_back(entry);
    }
    if (fs::exists(prefix / "pkg/tool", absent)) sandbox.readable.push_back(prefix / "src");
    // ~/bin is no part of an installation.
    const auto is_below = [&](const std::string& hidden) { return is_within(hidden, prefix); };
    if (std::ranges::none_of(sandbox.hidden, is_below))
      sandbox.readable.push_back(file.parent_path());
  }
}

// A version manager reaches its current installation through a linked folder.
fs::path in_its_real_folder(const fs::path& tool) {
  std::error_code absent;
  return tool.has_parent_path() ? fs::weakly_canonical(tool.parent_path(), absent) / tool.filename()
                                : tool;
}

// By the names that its commands use.
std::map<std::string, fs::path> tools_of(const Language& language, const std::string& remedy) {
  std::map<std::string, fs::path> tools;
  std::vector<CommandLine> lines = language.build;
  lines.push_back(language.run);
  for (const CommandLine& line : lines) {
    const std::string& name = line.front();
    if (name.find('{') != std::string::npos) continue;
    tools[name] = in_its_real_folder(find_program(name, fs::current_path()));
    if (!tools[name].has_parent_path() || access(tools[name].c_str(), X_OK) != 0 ||
        fs::is_directory(tools[name]))
      throw MissingCompiler("{} programs need {}, which {}; {}", language.name, name,
                            name.starts_with('/') ? "is no program" : "is not on PATH", remedy);
  }
  return tools;
}

}  // namespace

const Sandbox& Toolchains::sandbox() {
  if (sandbox_) return *sandbox_;
  Sandbox sandbox{.level = isolation_.wanted};
  std::vector<std::string> hidden = isolation_.private_paths;
  hidden.insert(hidden.end(),
                {variable("HOME"), variable("HOME") + "/.local/share", builds_.root()});
  for (const std::string& path : hidden) {
    std::error_code absent;
    if (!path.empty()) sandbox.hidden.push_back(fs::weakly_canonical(fs::absolute(path), absent));
  }
  const auto obstacle =
      sandbox.level == Confinement::kNone ? std::nullopt : obstacle_to(sandbox, builds_.executor());
  if (!obstacle) return sandbox_.emplace(sandbox);

  if (isolation_.least == Confinement::kNone) {
    log_warning(fmt::format("the programs run unconfined, with all your rights, since qbench {}",
                            *obstacle));
    sandbox.level = Confinement::kNone;
    return sandbox_.emplace(sandbox);
  }
  sandbox.level = Confinement::kUser;
  if (isolation_.least == Confinement::kUser && geteuid() == 0 &&
      !obstacle_to(sandbox, builds_.executor())) {
    fs::permissions(builds_.root(), fs::perms::others_exec, fs::perm_options::add);
    return sandbox_.emplace(sandbox);
  }
  throw MachineFault(
      "the programs cannot be confined, since qbench {}. It needs Linux 5.12 or later with user "
      "namespaces, which some containers and Ubuntu 24.04 forbid. Allow them, or add --unconfined "
      "to run them with all your rights",
      *obstacle);
}

const Toolchain& Toolchains::of(const Language& language) {
  const std::string key = language.name + ":" + compiler_of(language);
  const auto known = known_.find(key);
  return known != known_.end() ? known->second : known_[key] = find(language);
}

Toolchain Toolchains::find(const Language& language) {
  Sandbox own = sandbox();
  const std::string remedy =
      language.package.empty() ? "install it" : "install the package " + language.package;
  const auto output_of = [&](const CommandLine& line, const std::optional<Sandbox>& where) {
    const JobResult result = run_tool(builds_.executor(), line, where);
    if (!result.failure) return split(trim(result.measured.output.printed), '\n');
    const bool works_outside = where && !run_tool(builds_.executor(), line, std::nullopt).failure;
    throw MissingCompiler("`{}` failed{} ({}); {}", shell_line(line),
                          works_outside ? " in the sandbox" : "", key_line(result.failure->message),
                          works_outside ? "put the real tool on PATH in place of any wrapper, let "
                                          "all users read it, or add --unconfined"
                                        : remedy);
  };

  if (names_classes(language) &&
      fs::canonical(builds_.root()).native().find(':') != std::string::npos)
    throw MissingCompiler(
        "{} programs cannot run from a folder with a colon in its name; set TMPDIR to another",
        language.name);
  std::map<std::string, fs::path> tools = tools_of(language, remedy);
  // A version manager's wrapper needs the user's home, so the real tool is found beforehand.
  for (const std::string& line :
       language.locate.empty() ? CommandLine() : output_of(language.locate, {})) {
    const std::string& name = language.locate.front();
    if (!line.starts_with('/')) {
      own.environment.push_back(line);
    } else if (!name.starts_with('/') &&
               access((fs::path(line) / "bin" / name).c_str(), X_OK) == 0) {
      tools[name] = in_its_real_folder(fs::path(line) / "bin" / name);
    } else {
      own.readable.push_back(line);
    }
  }

  std::vector<std::string> path;
  for (const auto& [name, tool] : tools) {
    show_installation(tool, own);
    path.push_back(tool.parent_path());
  }
  const bool keeps_environment =
      own.level == Confinement::kNone || own.level == Confinement::kWrites;
  path.push_back(keeps_environment ? variable("PATH") : "/usr/local/bin:/usr/bin:/bin");
  own.environment.push_back("PATH=" + join(path, ":"));
  if (mentions(language.environment, "{cache}")) own.writable.push_back(builds_.new_folder());
  for (const std::string& setting : language.environment)
    own.environment.push_back(
        fill_in(setting, {{"cache", own.writable.empty() ? "" : own.writable.back()}}));

  // By its whole path, since another tool must never run in the place of one that cannot.
  CommandLine version = language.version;
  if (version.empty()) return {"", own};
  if (tools.contains(version.front())) version.front() = tools[version.front()];
  return {output_of(version, own).front(), own};
}

}  // namespace qb

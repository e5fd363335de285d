#include "exec/solver_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <thread>

#include "exec/process_executor.hpp"
#include "model/json.hpp"
#include "model/run.hpp"
#include "process/process.hpp"
#include "util/checksum.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// What the word or any part of it may name. The files need not exist.
std::vector<fs::path> paths_named_in(std::string word, const fs::path& folder) {
  std::vector<fs::path> paths{folder / word, find_program(word, folder)};
  std::ranges::replace_if(
      word,
      [](char each) { return std::string_view("=:;<'\"\n").find(each) != std::string_view::npos; },
      ' ');
  for (const std::string& name : split(word, ' ')) paths.push_back(folder / name);
  if (!paths[1].has_parent_path()) paths.erase(paths.begin() + 1);
  return paths;
}

// A script may import these only for boards that are larger than the traced one.
std::vector<fs::path> neighbours_named_in(const fs::path& script) {
  constexpr std::size_t kMaxScript = 1 << 18;
  static const Regex word(R"([\w-]+)");
  const std::string text = start_of(script, kMaxScript);
  if (!script.has_extension() || text.find('\0') != std::string::npos) return {};
  const std::vector<std::string_view> all = word.find_all_in(text);
  std::vector<fs::path> paths;
  for (const std::string_view name : std::set(all.begin(), all.end()))
    paths.push_back(script.parent_path() / (std::string(name) + script.extension().native()));
  return paths;
}

// Its content is the kernel's or qbench's, and no part of a solver.
bool is_live(const fs::path& path) {
  std::error_code no_file;
  return is_within(path, "/proc") || is_within(path, "/sys") || path.filename() == kJournalName ||
         fs::equivalent(path, "/proc/self/fd/1", no_file) ||
         fs::equivalent(path, "/proc/self/fd/2", no_file);
}

// Differs after any write, without reading the file.
std::string stamp_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {} {}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

// These hold the folder's path, which differs in every run, and no solver runs them.
bool is_build_bookkeeping(const fs::path& relative) {
  static const Regex names(
      R"(CMakeFiles|(?:^|/)(?:CMakeCache\.txt|Makefile|.*\.cmake|.*\.ninja|\.ninja_.*|compile_commands\.json)$)");
  return names.find_in(relative.native()).has_value();
}

// An editor or a linker may take a moment to put the whole file in place.
void wait_until_settled(const fs::path& path) {
  constexpr int kLooks = 40;
  std::string stamp = stamp_of(path);
  for (int look = 0; look < kLooks; ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    const std::string earlier = std::exchange(stamp, stamp_of(path));
    if (earlier == stamp && !stamp.empty()) return;
  }
}

}  // namespace

void SolverFiles::add(const fs::path& given, const Solver& solver, std::set<fs::path>& files) {
  const fs::path path = given.lexically_normal();
  std::error_code absent;
  if (!files_.contains(path)) {
    if (!fs::is_regular_file(path, absent) || is_live(path)) return;
    const fs::path build =
        solver.program() != nullptr ? solver.program()->placeholders.at("build") : "/dev/null";
    const std::string name =
        solver.plugin() != nullptr && path == solver.plugin()->library ? solver.origin.place
        : is_within(path, build) ? fmt::format("{{build}}/{} of {}",
                                               path.lexically_relative(build).string(), solver.name)
                                 : path.string();
    std::string stamp = stamp_of(path);
    files_[path] = {escaped_bytes(name), checksum_of_file(path), std::move(stamp), solver.name};
  }
  files.insert(path);
}

void SolverFiles::trace(const Solver& solver, const Problem& problem, const Settings& settings) {
  // A compiled source reads nothing that matters, and a fully confined one nothing but its own
  // files.
  if (solver.program() == nullptr || solver.info.failure ||
      !solver.info.submission_checksum.empty() || uses_.at(solver.name).traced ||
      why_unsupported(solver, problem) ||
      (solver.info.source &&
       (!solver.program()->build.empty() || solver.sandbox->level == Confinement::kFull)))
    return;
  Uses& uses = uses_.at(solver.name);
  Job& job = uses.traced.emplace(Job{solver, problem, settings});
  if (problem.n > kMaxEasyN && solver.abilities.min_n <= kMaxEasyN) {
    job.problem.n = kMaxEasyN;
    job.problem.constraints.reset();
  }
  FilesUsed used = executor_.trace(job);
  // The first call may have written a cache, such as __pycache__, that all later ones read.
  if (std::ranges::any_of(used.written,
                          [](const fs::path& each) { return !is_within(each, "/dev"); }))
    used = executor_.trace(job);
  uses.is_known = !used.read.empty();
  outputs_.merge(used.written);
  for (const fs::path& path : used.read) {
    // A source's own copy has another place in every run.
    if (!solver.info.source || !is_within(path, solver.program()->folder))
      add(path, solver, uses.run);
  }
  for (const fs::path& script : std::set(uses.run)) {
    if (!is_within(script, solver.program()->folder) || access(script.c_str(), R_OK) != 0) continue;
    for (const fs::path& path : neighbours_named_in(script)) add(path, solver, uses.run);
  }
}

void SolverFiles::observe(const Solver& solver) {
  Uses& uses = uses_[solver.name] = {&solver};
  if (solver.info.source && !solver.info.source->language.empty()) {
    files_.try_emplace(solver.info.source->file + " (its copy)",
                       File{solver.info.source->file, solver.info.source->checksum, ""});
    return;
  }
  if (solver.program() == nullptr) {
    // A plugin runs from a copy of its own if it can.
    const Plugin& plugin = *solver.plugin();
    const bool is_copied = plugin.library.empty() || plugin.library.starts_with("/proc/");
    const fs::path library = plugin.library.empty() ? worker_program() : fs::path(plugin.library);
    if (is_copied && !files_.contains(library))
      files_[library] = {
          escaped_bytes(plugin.library.empty() ? library.string() : solver.origin.place),
          checksum_of_file(library), ""};
    add(library, solver, is_copied ? uses.build : uses.run);
    for (const std::string& path : plugin.loaded_files) add(path, solver, uses.run);
    return;
  }
  const Program& program = *solver.program();
  const auto add_named = [&](const CommandLine& line, std::set<fs::path>& files) {
    for (const std::string& word : fill_in(line, program.placeholders)) {
      for (const fs::path& path : paths_named_in(word, program.folder)) add(path, solver, files);
    }
  };
  add_named(program.run, uses.run);
  for (const CommandLine& line : program.build) add_named(line, uses.build);
  const fs::path build = program.placeholders.at("build");
  for (const fs::path& file : fs::recursive_directory_iterator(build)) {
    if (!is_build_bookkeeping(file.lexically_relative(build))) add(file, solver, uses.build);
  }
}

void SolverFiles::look_for_outputs(const Job& job) {
  if (job.solver.program() == nullptr) return;

  outputs_.merge(executor_.trace(job).written);
}

std::string SolverFiles::fingerprint(const Solver& solver) const {
  if (!solver.info.submission_checksum.empty())
    return json_text({solver.info.submission_checksum, solver.info.description,
                      solver.program()->convention.value_or(Convention())});
  const Uses& uses = uses_.at(solver.name);
  std::multiset<std::string> checksums;
  for (const std::set<fs::path>* paths : {&uses.run, &uses.build}) {
    for (const fs::path& path : *paths) {
      // The name of a plugin's copy differs from run to run.
      if (!outputs_.contains(path))
        checksums.insert((solver.program() != nullptr ? files_.at(path).name : "") +
                         files_.at(path).checksum);
    }
  }
  // What cannot be known to be unchanged is never kept.
  static const auto this_run = std::random_device()();
  Json parts{solver.plugin() != nullptr ? solver.plugin()->name : "", solver.abilities.takes_queens,
             uses.is_known ? 0 : this_run};
  parts.push_back(checksum_of(join({checksums.begin(), checksums.end()}, "\n")));
  // A source's build has other bytes each time, since it has another folder.
  if (const auto& source = solver.info.source)
    parts.push_back(
        {source->language.empty() ? "" : source->checksum, source->compiler, source->build});
  if (const Program* program = solver.program())
    parts.push_back({program->run,
                     solver.info.source ? Json(solver.info.description) : Json(program->build),
                     program->convention.value_or(Convention())});
  return json_text(parts);
}

bool SolverFiles::is_touched(const fs::path& path) const {
  return !outputs_.contains(path) && stamp_of(path) != files_.at(path).stamp;
}

bool SolverFiles::was_touched(const Solver& solver) const {
  return std::ranges::any_of(uses_.at(solver.name).run,
                             [&](const fs::path& path) { return is_touched(path); });
}

std::vector<TouchedFile> SolverFiles::refresh() {
  std::vector<const Solver*> touched;
  std::map<fs::path, std::string> users;
  for (const auto& [name, uses] : uses_) {
    if (!was_touched(*uses.solver)) continue;
    touched.push_back(uses.solver);
    for (const fs::path& path : uses.run) {
      if (is_touched(path)) users.try_emplace(path, files_.at(path).first_user);
    }
  }
  if (!users.empty()) wait_until_settled(users.begin()->first);
  // The new version may use other files. Each is read after the calls that may have written it.
  std::set<fs::path> earlier;
  for (const Solver* solver : touched) {
    earlier.merge(std::set(uses_.at(solver->name).run));
    const std::optional<Job> job = uses_.at(solver->name).traced;
    observe(*solver);
    if (job) trace(*solver, job->problem, job->settings);
  }
  std::vector<TouchedFile> found;
  for (const fs::path& path : earlier) {
    File& file = files_.at(path);
    if (!is_touched(path)) continue;
    file.stamp = stamp_of(path);
    const std::string old = std::exchange(file.checksum, checksum_of_file(path));
    if (users.contains(path))
      found.push_back(
          {escaped_bytes(path.filename().string()) + " of " + users[path], old != file.checksum});
  }
  return found;
}

std::map<std::string, std::string> SolverFiles::checksums() const {
  std::map<std::string, std::string> all;
  for (const auto& [path, file] : files_) {
    if (!file.checksum.empty() && !outputs_.contains(path)) all[file.name] = file.checksum;
  }
  return all;
}

}  // namespace qb

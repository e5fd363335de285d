#include "run/fingerprint.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>

#include "model/json.hpp"
#include "run/environment.hpp"
#include "text/checksum.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

fs::path find_program(const std::string& name, const fs::path& folder) {
  const char* path = std::getenv("PATH");
  if (name.find('/') != std::string::npos || path == nullptr) return folder / name;
  for (const std::string& entry : split(path, ':')) {
    if (access((folder / entry / name).c_str(), X_OK) == 0) return folder / entry / name;
  }
  return name;
}

// The word or any part of it may name a file, a Java class, or a folder of files.
std::set<fs::path> files_named_in(std::string word, const fs::path& folder) {
  std::vector<std::string> names{word};
  std::ranges::replace_if(
      word,
      [](char each) { return std::string_view("=:;<'\"\n").find(each) != std::string_view::npos; },
      ' ');
  std::ranges::move(split(word, ' '), std::back_inserter(names));
  std::set<fs::path> files;
  for (const std::string& name : names) {
    if (name.empty()) continue;
    files.insert({folder / name, folder / (name + ".class")});
    std::error_code no_folder;
    for (const auto& entry : fs::directory_iterator(folder / name, no_folder))
      files.insert(entry.path());
  }
  return files;
}

class Fingerprints {
 public:
  const std::string& of(const SolverInfo& solver) {
    const auto [entry, is_new] = solvers_.try_emplace(solver.name);
    if (!is_new) return entry->second;
    entry->second = solver.program
                        ? of(*solver.program) + (solver.takes_queens ? "+" : "")
                        : solver.name_in_library +
                              of_file(solver.library.empty() ? "/proc/self/exe" : solver.library);
    return entry->second;
  }

 private:
  // Every file that a word names counts, and so does all that the build wrote to {build}.
  std::string of(const Program& program) {
    std::vector<CommandLine> lines = program.build;
    lines.push_back(program.run);
    Checksum sum;
    for (const CommandLine& line : lines) {
      sum.add(shell_line(line));
      const CommandLine words = fill_in(line, program.placeholders);
      sum.add(of_file(find_program(words.front(), program.folder)));
      for (const std::string& word : words) {
        for (const fs::path& file : files_named_in(word, program.folder)) sum.add(of_file(file));
      }
    }
    const std::set<fs::path> built(
        fs::recursive_directory_iterator(program.placeholders.at("build")), {});
    for (const fs::path& file : built) sum.add(of_file(file));
    return sum.text();
  }

  // Empty for what is no readable file.
  const std::string& of_file(const fs::path& path) {
    const auto [entry, is_new] = files_.try_emplace(path);
    std::error_code absent;
    if (!is_new || !fs::is_regular_file(path, absent) || access(path.c_str(), R_OK) != 0)
      return entry->second;
    const Descriptor file = open_for_reading(path);
    Checksum sum;
    std::array<char, 1 << 16> buffer;
    for (std::string_view piece; !(piece = read_some(file.get(), buffer, path.string())).empty();)
      sum.add(piece);
    return entry->second = sum.text();
  }

  std::map<std::string, std::string> solvers_;
  std::map<fs::path, std::string> files_;
};

}  // namespace

void add_fingerprints(Plan& plan, const Builds& builds) {
  const std::string cpu = this_machine().cpu;
  Fingerprints fingerprints;
  std::vector<std::string> own;
  for (const Case& each : plan.cases) {
    Settings settings = plan.benchmarks[each.benchmark].settings;
    settings.fail_on.clear();  // it changes no measurement
    own.push_back(checksum_of(
        json_text({cpu, settings, each.problem, each.published, each.constraints_checksum,
                   fingerprints.of(builds.at(each.solver).info)})));
  }
  // A ratio needs samples taken side by side, so a case is run again with a changed baseline.
  for (std::size_t index = 0; index < own.size(); ++index) {
    plan.cases[index].fingerprint = checksum_of(own[index] + own[*plan.cases[index].baseline]);
  }
}

}  // namespace qb

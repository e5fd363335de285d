#include "run/fingerprint.hpp"

#include <unistd.h>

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

  const std::string& of(const Constraints* constraints) {
    const auto [entry, is_new] = boards_.try_emplace(constraints);
    if (is_new && constraints != nullptr) entry->second = checksum_of(to_bytes(*constraints));
    return entry->second;
  }

 private:
  // Every word that names a file counts, and so does all that the build wrote to {build}.
  std::string of(const Program& program) {
    std::vector<CommandLine> lines = program.build;
    lines.push_back(program.run);
    Checksum sum;
    for (const CommandLine& line : lines) {
      sum.add(shell_line(line));
      const CommandLine words = fill_in(line, program.placeholders);
      sum.add(of_file(find_program(words.front(), program.folder)));
      for (const std::string& word : words) {
        sum.add(of_file(fs::path(program.folder) / word));
        sum.add(of_file(fs::path(program.folder) / (word + ".class")));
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
  std::map<const Constraints*, std::string> boards_;
};

}  // namespace

void add_fingerprints(Plan& plan, const Builds& builds) {
  const std::string cpu = this_machine().cpu;
  Fingerprints fingerprints;
  std::vector<std::string> own;
  for (const Case& each : plan.cases) {
    Settings settings = plan.benchmarks[each.benchmark].settings;
    settings.fail_on.clear();  // it changes no measurement
    own.push_back(checksum_of(json_text({cpu, settings, each.problem, each.published,
                                         fingerprints.of(each.problem.constraints.get()),
                                         fingerprints.of(builds.at(each.solver).info)})));
  }
  // A ratio needs samples taken side by side, so a case is run again with a changed baseline.
  for (std::size_t index = 0; index < own.size(); ++index) {
    plan.cases[index].fingerprint = checksum_of(own[index] + own[*plan.cases[index].baseline]);
  }
}

}  // namespace qb

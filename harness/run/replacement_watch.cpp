#include "run/replacement_watch.hpp"

#include "run/program_files.hpp"

namespace qb {

void ReplacementWatch::note(const SolverInfo& solver) {
  const Program& program = *solver.program;
  const auto see = [&](const fs::path& file) {
    if (const std::string checksum = checksum_of_file(file); !checksum.empty())
      sightings_[file.lexically_normal()][build_steps(program)] = {solver.name, checksum};
  };
  for (const std::string& word : fill_in(program.run, program.placeholders)) {
    for (const fs::path& path : paths_named_in(word, program.folder)) {
      see(path);
      std::error_code no_folder;
      // Only once, since a whole class may name one folder.
      if (!fs::is_directory(path, no_folder) || !folders_.insert(path).second) continue;
      for (const auto& entry : fs::directory_iterator(path, no_folder)) see(entry.path());
    }
  }
}

std::vector<std::string> ReplacementWatch::replaced() const {
  std::vector<std::string> found;
  for (const auto& [file, by_build] : sightings_) {
    const std::string checksum = checksum_of_file(file);
    for (const auto& [steps, sighting] : by_build) {
      if (sighting.checksum != checksum)
        found.push_back(file.filename().string() + " of " + sighting.solver);
    }
  }
  return found;
}

}  // namespace qb

// The files that solvers depend on, by their content. This is the one place that notices a change
// in them: by another solver's build, during a run, or before a resume.
#pragma once

#include <map>

#include "model/solver.hpp"
#include "util/files.hpp"
#include "util/stopwatch.hpp"

namespace qb {

// Where the system would find the program.
fs::path find_program(const std::string& name, const fs::path& folder);

// Empty for what is no readable file.
std::string checksum_of_file(const fs::path& path);

class SolverFiles {
 public:
  // A hash of the solver and its files, as they were when they were first seen or last refreshed.
  std::string fingerprint(const Solver& solver);

  // Whether a file that the solver runs has been written to since. It is cheap enough for each
  // sample, because unless it is `thorough` it looks at a large folder only now and then.
  bool was_touched(const Solver& solver, bool thorough = false);

  // Reads the files again that were written to, and returns those whose content has changed, such
  // as "a.out of mine".
  std::vector<std::string> refresh();

  // Every file's checksum, by a name that lasts from run to run.
  std::map<std::string, std::string> checksums() const;

 private:
  struct File {
    std::string name;
    std::string checksum;
    std::string stamp;
    int writes = 0;
    int changes = 0;  // the writes that gave it another content
    bool is_our_log = false;
    std::string run_by = {};  // a solver; empty if only builds read it
  };
  // What one word of a command names.
  struct Word {
    std::vector<fs::path> files;
    double next_look = 0;
  };

  File& file_at(const fs::path& path, const std::string& name = "");
  Word& word_of(const std::string& word, const fs::path& folder);
  std::vector<Word*> run_words(const Solver& solver);
  std::string of_program(const Solver& solver);

  std::map<fs::path, File> files_;
  std::map<std::pair<std::string, fs::path>, Word> words_;
  Stopwatch clock_;
};

}  // namespace qb

// The files that solvers depend on, by their content. This is the one place that notices a change
// in them: by another solver's build, during a run, or before a resume.
//
// A program depends on the files that an untimed call reads, and on those that its command names.
// A file that a solver itself writes is an output, and no one depends on it.
#pragma once

#include <map>
#include <set>

#include "exec/executor.hpp"

namespace qb {

struct TouchedFile {
  std::string name;  // such as "a.out of mine"
  bool has_changed = false;
};

class SolverFiles {
 public:
  explicit SolverFiles(Executor& executor) : executor_(executor) {}

  // Finds the files that the solver names. The solver must outlive this object.
  void observe(const Solver& solver);
  // Adds those that a program reads in one call like this, or on a small board if this one is
  // large.
  void trace(const Solver& solver, const Problem& problem, const Settings& settings);
  // Tries the job once more, to see whether it is the solver that writes to its files.
  void look_for_outputs(const Job& job);

  // A hash of the solver and its files, as they were when they were first seen or last refreshed.
  std::string fingerprint(const Solver& solver) const;

  // Whether a file that the solver runs has been written to since.
  bool was_touched(const Solver& solver) const;

  // Reads the files again that were written to, and returns them.
  std::vector<TouchedFile> refresh();
  // Every file's checksum, by a name that lasts from run to run.
  std::map<std::string, std::string> checksums() const;

 private:
  struct File {
    std::string name;
    std::string checksum;
    std::string stamp;
    std::string first_user = {};
  };
  struct Uses {
    const Solver* solver = nullptr;
    std::set<fs::path> run = {};
    std::set<fs::path> build = {};
    std::optional<Job> traced = {};
    bool is_known = true;  // false: it could not be traced
  };

  void add(const fs::path& given, const Solver& solver, std::set<fs::path>& files);
  bool is_touched(const fs::path& path) const;

  Executor& executor_;
  std::map<fs::path, File> files_;
  std::map<std::string, Uses> uses_;  // by solver
  std::set<fs::path> outputs_;
};

}  // namespace qb

// Begins a run in its folder, or resumes the one that is there.
#pragma once

#include "bench/journal.hpp"
#include "config/config.hpp"
#include "exec/registry.hpp"
#include "exec/solver_files.hpp"

namespace qb {

// What to do with a run that is already in the folder.
enum class ExistingRun { kRefuse, kReplace, kResume };

class RunFolder {
 public:
  // Takes `out`, or else a folder in <reports>/<name>: the newest for a resume, or a new one.
  // Throws a UserError if the run may not write there.
  RunFolder(const std::optional<fs::path>& out, ExistingRun existing, const Config& config);

  // Writes the header, and returns the run with whatever it inherits. A second call resumes.
  Run begin(const RunHeader& header);

  // The run that is to be resumed, or null. Valid until begin().
  const Run* earlier() const { return earlier_ ? &earlier_->history.run : nullptr; }
  // All that the journal holds by now.
  Run read() const { return read_journal_if_begun(journal.path(), &journal).value().history.run; }

  const fs::path path;
  AppendFile journal;

 private:
  std::optional<Journal> earlier_;
  bool has_begun_ = false;
};

// Gives each case a hash of its settings, its solver's files and the processor, so that a resumed
// run can tell which results still hold.
void add_fingerprints(Plan& plan, const Registry& solvers, const SolverFiles& files);

}  // namespace qb

// Begins a run in its folder, or resumes the one that is there.
#pragma once

#include "bench/journal.hpp"

namespace qb {

// What to do with a run that is already in the folder.
enum class ExistingRun { kRefuse, kReplace, kResume };

bool holds_a_run(const fs::path& folder);

// A folder in `runs`: the newest for a resume, and else a new one.
fs::path folder_among(const fs::path& runs, ExistingRun existing);

class RunFolder {
 public:
  // Throws a UserError if the run may not write there.
  RunFolder(const fs::path& folder, ExistingRun existing);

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

}  // namespace qb

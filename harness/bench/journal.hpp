// A journal is a file of JSON records, one on each line. docs/results.md describes them.
#pragma once

#include "model/run.hpp"
#include "util/line_file.hpp"

namespace qb {

// A run through all its resumptions. Each brings a new plan, whose cases inherit the records of
// the earlier cases with the same identity and fingerprint.
class History {
 public:
  explicit History(RunHeader first);

  void resume(RunHeader header);

  Run run;

 private:
  std::map<std::string, CaseRecord> set_aside_;  // a later plan may have these cases again
};

struct Journal {
  History history;                         // of the records before any damage
  std::uint64_t good_bytes = 0;            // their length
  std::optional<std::string> damage = {};  // "file:line: what is wrong"
  bool only_torn = false;                  // the damage is a last line that was cut short
};

// `path` is a run's folder, or the journal in it. Throws a UserError if even the header is
// unusable.
Journal read_journal(const fs::path& path);
// The same, but only its last line may be damaged.
Run read_whole_run(const fs::path& path);

// None if the run ended before its header was whole, so that nothing is in the file to lose.
std::optional<Journal> read_journal_if_begun(const fs::path& file,
                                             const AppendFile* locked = nullptr);

// Each record is in the file when its call returns, so a killed run loses nothing that finished.
// Each is one line of a journal.
std::string record_of(const RunHeader& header);
std::string record_of(std::size_t case_index, const Sample& sample);
std::string record_of(std::size_t case_index, const FailedSeed& failed);
std::string record_of(std::size_t case_index, const Outcome& outcome);

}  // namespace qb

#pragma once

#include "io/files.hpp"
#include "journal/history.hpp"

namespace qb {

struct Journal {
  History history;                         // of the records before any damage
  std::uint64_t good_bytes = 0;            // their length
  std::optional<std::string> damage = {};  // "file:line: what is wrong"
  bool only_torn = false;                  // the damage is a last line that was cut short
};

// `path` is a run's folder, or the journal in it. Throws a UserError if even the header is
// unusable.
Journal read_journal(const fs::path& path);

// None if the run ended before its header was whole, so that nothing is in the file to lose.
std::optional<Journal> read_journal_if_begun(const fs::path& file);

}  // namespace qb

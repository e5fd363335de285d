#pragma once

#include "io/files.hpp"
#include "model/run.hpp"

#include <optional>
#include <string>

namespace qb {

struct Journal {
  Run run;                            // from the records before any damage
  std::uint64_t good_bytes = 0;       // their length
  bool ends_its_line = true;          // false: the last of them has no newline
  std::optional<std::string> damage;  // "file:line: what is wrong"
  bool only_torn = false;             // the damage is a last line that was cut short
};

// `path` is a run's folder, or the journal in it. Throws a UserError if even the header is
// unusable.
Journal read_journal(const fs::path& path);

}  // namespace qb

// A journal is a file of JSON records, one on each line. docs/results.md describes them.
#pragma once

#include <string_view>

namespace qb {

constexpr std::string_view kJournalName = "journal.jsonl";

// Raise it only for a change that an older reader would misread; new keys need no new version.
constexpr int kJournalFormat = 1;

}  // namespace qb

// What the words in a program's output mean. They are data, in a few languages.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qb {

enum class Label {
  kNone,
  kCount,      // "solutions", "ways"
  kSum,        // "total" or "count", with no word for what is counted
  kVariant,    // "unique": the count only if nothing else is
  kStatistic,  // "nodes", "time": never the count
};

// What these words say of a number beside them.
Label label_in(std::string_view words);
// Whether the words next to a number call it the count, as in "Answer: 8" but not in "for N = 8".
bool is_called_the_count(std::string_view before, std::string_view after);
bool is_called_a_total(std::string_view words);

// Such as "row" in "row 1, column 2".
bool names_a_coordinate(std::string_view word);

// Whether the text has words for "no solution" anywhere.
bool says_none(std::string_view text);
// Whether a whole line says so, which cannot be a remark about other sizes.
bool insists_on_none(std::string_view text);

// Whether a line seems to say so about this size, in words that are less sure.
bool hints_at_none(std::string_view text, std::uint32_t n);
// Whether the text reports an error or a solution, and so cannot mean "none".
bool rules_out_none(std::string_view text);

struct Usage {
  std::string line;
  std::vector<std::string> arguments = {};  // that it seems to ask for, such as {n} and {threads}
};

// Reads a line such as "usage: queens SIZE THREADS".
std::optional<Usage> usage_in(std::string_view text);

// What a failed program lacked, if its last words show that it may be right all the same.
std::optional<const char*> excuse_in(std::string_view errors, bool input_is_given);

}  // namespace qb

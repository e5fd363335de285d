// Placements as text: the 1-based column of each row's queen, or -1 alone for "no solution".
#pragma once

#include "model/board.hpp"
#include "util/encoding.hpp"

namespace qb {

// Takes text in pieces of any size, with any whitespace between the numbers.
class PlacementScanner {
 public:
  // The 0-based columns that `text` completes, valid until the next call. An empty piece marks the
  // end. Throws a UserError for a word that is no number; line() then tells where it is.
  std::span<const std::uint32_t> feed(std::string_view text);

  bool says_none() const { return words_ == 1 && saw_minus_one_; }
  std::uint64_t line() const { return line_; }

 private:
  void end_word();

  std::vector<std::uint32_t> columns_;
  std::string word_;  // one that is unusual, or that continues in the next piece
  std::uint64_t words_ = 0;
  std::uint64_t line_ = 1;
  bool saw_minus_one_ = false;
};

struct PlacementReading {
  bool says_none = false;
  std::uint32_t rows = 0;  // one more than the board has, if the reading stopped there
  std::optional<Conflict> conflict;
  std::optional<std::string> violation = {};  // of a constraint
  std::uint32_t first_column = 0;
};

// Reads and checks a placement for a board of up to `board.n` rows, in bounded memory. Throws a
// UserError that starts with the name and the line for text that is no placement.
PlacementReading check_placement(TextStream& stream, const Problem& board);

// Hands the 1-based columns, one to a line, to `write` in pieces.
void write_placement(std::span<const std::uint32_t> columns,
                     const std::function<void(std::string_view)>& write);

}  // namespace qb

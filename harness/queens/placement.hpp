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

// Checks boards as they come, and writes each as a line of 1-based columns.
class BoardWriter {
 public:
  using Write = std::function<void(std::string_view)>;

  // With `only_unique`, it writes one board of each class of rotations and reflections. `draw`
  // gives another text for a board.
  BoardWriter(Problem problem, bool only_unique, Write write,
              std::function<std::string(std::span<const std::uint32_t>)> draw = {});

  // Valid for as long as this is.
  std::function<void(std::span<const std::uint32_t>)> visitor();

  // Writes the rest. Returns what was wrong with a board, after which no other was written.
  std::optional<std::string> finish();

 private:
  void add(std::span<const std::uint32_t> columns);

  Problem problem_;
  bool only_unique_;
  Write write_;
  std::function<std::string(std::span<const std::uint32_t>)> draw_;
  std::vector<std::uint64_t> words_;  // by column: its digits and a space
  std::vector<char> buffer_;
  std::size_t size_ = 0;
  std::optional<std::string> error_;
};

}  // namespace qb

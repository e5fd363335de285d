// Reads all that a program's output claims, by its convention. Whether that is true is for the
// judge to say.
#pragma once

#include "model/board.hpp"
#include "reader/board_scanner.hpp"

namespace qb {

// The boards of one notation.
struct Listing {
  BoardList boards;
  std::optional<std::string> fragment = {};
  std::uint64_t gaps = 0;  // see BoardScanner
  std::uint64_t empty_boards = 0;
  std::vector<std::uint32_t> last_board = {};
  Rest rest = {};
  bool are_all_alike = true;

  // How often it shows one board, which may be empty, and nothing else.
  std::uint64_t copies() const {
    if (gaps > 0 || fragment || !are_all_alike) return 0;
    return boards.size() > 0 ? boards.size() : empty_boards;
  }
};

// A notation of kind kPattern takes its queens from the matches of `pattern`.
Listing listing_in(const Answer& text, const Problem& problem, const Notation& notation,
                   const std::string& pattern = "");

struct Claims {
  Listing first;
  std::optional<Listing> second = {};
  std::vector<std::uint64_t> counts = {};  // the different ones that the pattern finds, up to three
  // With no count, no board and no words for "none": a line with a number that may be an answer.
  std::optional<std::string> unexplained = {};
  bool says_none = false;
  bool insists_on_none = false;
  bool hints_at_none = false;
  bool rules_out_none = false;
};

Claims claims_in(const Answer& answer, const Problem& problem);

// The text that is left when the boards are taken out.
inline const std::string& rest_of(const Claims& claims) {
  return (claims.second ? *claims.second : claims.first).rest.text;
}

// The first match's number on each line, or none for one that is not whole. A negative one wraps.
std::vector<std::optional<std::uint64_t>> numbers_matching(const std::string& pattern,
                                                           std::string_view text);
// Whether a match of the pattern holds two numbers, and so is a queen.
bool finds_queens(const std::string& pattern, std::string_view text);

// Reads 14200, 14,200, 14.200 and 14200.0 alike.
std::optional<std::uint64_t> whole_number(std::string_view text);

}  // namespace qb

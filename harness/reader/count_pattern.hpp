// Chooses the count among the numbers of an output by its form, and writes a pattern that finds it.
#pragma once

#include <span>

#include "reader/board_scanner.hpp"

namespace qb {

// The text outside the boards of one probe.
struct Remainder {
  std::uint32_t n = 0;
  Rest rest = {};
  std::uint64_t boards = 0;
};

struct CountPattern {
  std::string pattern = {};  // empty if no number is the count, or if several may be
  bool is_labelled = false;
  bool varies = false;
  std::vector<std::string> candidates = {};  // a pattern for each number that may be the count
};

// A number is set aside if it repeats N, never changes, is a time or a statistic, or numbers the
// boards. If one is left, or just one has a label such as "solutions", that is the count.
CountPattern choose_count(std::span<const Remainder> probes);

// If each probe has a line for every size up to its own, a pattern for the count in the last one.
std::optional<std::string> pattern_for_the_last_row(std::span<const Remainder> probes);

// The places of a text's numbers, each named by the words around it.
std::vector<std::string> places_of_numbers(std::string_view text);

// A whole number in an unknown place, which is neither a time nor a statistic.
struct Stray {
  std::uint64_t value = 0;
  bool is_called_the_count = false;
  std::string line;
};

std::vector<Stray> strays_in(std::string_view text, const std::vector<std::string>& known_places);

// A pattern for the last two numbers of the commonest kind of line, which may be a queen's square.
std::optional<std::string> pattern_for_queens(std::string_view text);

}  // namespace qb

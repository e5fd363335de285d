// Chooses a notation by whether it yields valid boards, since those do not appear by chance.
#pragma once

#include <span>

#include "model/convention.hpp"

namespace qb {

// What a program printed for one N.
struct Probe {
  std::uint32_t n = 0;
  std::string text;
};

struct NotationFit {
  Notation notation;
  bool has_valid_boards = false;  // for most of the probes
};

// The notation with the most valid boards, or else one whose shape every probe has. If `pattern`
// finds queens, only their base is left to choose.
std::optional<NotationFit> choose_notation(std::span<const Probe> probes,
                                           const std::string& pattern = "");

// Whether text in this shape is a board, even if it is not a valid one.
bool is_unmistakable(const Notation& notation);

struct BoardLayout {
  Notation notation;
  std::uint32_t n = 0;
  std::uint64_t boards = 0;
  std::uint64_t valid = 0;
};

// How the boards in the start of a text are written, if it has any. With n = 0, their size too.
std::optional<BoardLayout> layout_of(std::string_view text, std::uint32_t n,
                                     std::uint32_t least_n = 1);

}  // namespace qb

// Works out from a program's output for a few sizes how it is to be read.
#pragma once

#include "model/status.hpp"
#include "reader/notations.hpp"

namespace qb {

struct Reading {
  Convention convention = {};
  std::optional<Failure> failure = {};  // why there is no way to read it
  bool holds_an_answer = false;         // a board, or a number that may be the count
  bool follows_n = false;
  bool repeats_one_board = false;
};

// The remedy for a program that no flags make readable.
constexpr const char* kFormNeeded =
    "Make it read N from standard input, and print only the number of solutions, or solutions as "
    "rows of Q and dots.";

// `given` has the input, and `choice` is what the user says about the output. Any flags in a
// failure's remedy have been tried.
Reading read_output(std::span<const Probe> probes, const Convention& given,
                    const ConventionChoice& choice);

}  // namespace qb

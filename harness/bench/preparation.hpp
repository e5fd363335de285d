// The engine's first step: builds each solver of a run once, and finds its convention, its start-up
// and any stored answers.
#pragma once

#include "bench/solvers.hpp"

namespace qb {

// A solver with the first benchmark that has it, whose limits apply while it is prepared.
struct Entrant {
  std::string name;
  Settings limits;
  Parameters parameters;
  std::uint32_t only_n = 0;  // if that benchmark has just one board
  bool counts_empty_boards = false;
  bool may_be_a_table = false;  // so that it is probed for stored answers
};

// Only sources and executables are suspected of being tables.
std::vector<Entrant> entrants_of(const std::vector<Lineup>& lineups);

void prepare(Solvers& solvers, std::vector<Entrant> entrants);

// For sources, which cannot disturb each other. One that is refused does not stop the others.
// Returns why it was, by its name.
std::map<std::string, std::string> prepare_side_by_side(Solvers& solvers,
                                                        const std::vector<Entrant>& entrants,
                                                        std::size_t at_once);

// In place of preparing a solver that need not run again.
void restore(Solvers& solvers, const SolverRecord& record);

}  // namespace qb

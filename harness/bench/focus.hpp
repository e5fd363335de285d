// Chooses the cases that a benchmark's `focus` returns to.
#pragma once

#include <set>

#include "model/run.hpp"

namespace qb {

struct Revisit {
  Group group;
  std::map<std::size_t, std::size_t> least_rounds;  // by case
};

class Focus {
 public:
  // More samples may move a leaderboard to another board, so ask until there are none.
  std::vector<Revisit> next(const Run& so_far);

 private:
  std::set<std::size_t> with_margins_;  // the first case of each board
  std::set<std::size_t> with_verdicts_;
};

}  // namespace qb

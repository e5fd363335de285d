// The ideas that make a solver faster, in the order in which a student would try them.
#pragma once

#include <span>

#include "model/problem.hpp"

namespace qb {

struct Idea {
  std::string name;
  Task task = Task::kCount;
  std::string advice;
  // Its worth is timed on this board, between built-in solvers with and without it.
  std::uint32_t n = 0;
  std::string with;
  std::vector<std::string> without;
  // Any program that takes it matches one of these. A false match only leaves the idea unsaid.
  std::string sign_in_code;
  std::string sign_in_text;  // with the comments
};

std::span<const Idea> all_ideas();

// It comes before all those, for a program that tries whole boards. Every built-in solver takes it.
constexpr const char* kPruning = "pruning";

// What one idea gains over one solver, on the machine of a run.
struct IdeaWorth {
  std::string idea;
  std::string without;
  std::vector<double> speed_ups = {};  // one for each round
};

}  // namespace qb

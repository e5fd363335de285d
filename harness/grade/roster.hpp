// A class's students, as a journal keeps them.
#pragma once

#include "model/plan.hpp"

namespace qb {

// The student's cases have the student's name as their label.
struct Student {
  std::string name;
  std::string file = {};
  std::string language = {};
  std::string not_graded = {};  // why the student has no cases
  std::string id = {};          // in the course system
  bool is_late = false;
};

// By name.
using Roster = std::vector<Student>;

void attach_roster(const Roster& roster, Plan& plan);
// Empty unless the run grades a class.
Roster roster_of(const Plan& plan);

}  // namespace qb

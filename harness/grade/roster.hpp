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
  bool is_absent = false;  // from the latest folder, so that the results are from an earlier one
  std::optional<double> points = {};  // that the teacher has set
  double possible_points = 100;       // for such a mark, if the student has no cases
  std::string comment = {};           // by the teacher
};

// By name.
using Roster = std::vector<Student>;

void attach_roster(const Roster& roster, Plan& plan);
// Says what was found in the class's folder.
void attach_intake(const std::string& sentences, Plan& plan);
std::string intake_of(const Plan& plan);
// Empty unless the run grades a class.
Roster roster_of(const Plan& plan);

}  // namespace qb

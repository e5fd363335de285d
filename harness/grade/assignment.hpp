// What an assignment's config says about single students.
#pragma once

#include "config/config.hpp"
#include "grade/roster.hpp"

namespace qb {

struct StudentEntry {
  std::string place = {};
  ConventionChoice convention = {};
  std::string file = {};  // the main program
  std::optional<double> points = {};
  double possible_points = 100;
  std::string comment = {};
};

// By the students' names.
using StudentEntries = std::map<std::string, StudentEntry>;

Form student_form();
StudentEntries student_entries(const Config& config);

// Throws a UserError for an entry whose student is not on the roster.
void refuse_strangers(const StudentEntries& entries, const Roster& roster);

// Gives each student the points and the comment that the teacher has set, or none.
void apply_decisions(const StudentEntries& entries, Roster& roster);

}  // namespace qb

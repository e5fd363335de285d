// Finds the main program of a project, and the project of each student in a class's folder.
#pragma once

#include "config/languages.hpp"

namespace qb {

struct Submission {
  std::string student;
  fs::path file = {};
  std::vector<std::string> files = {};  // all of the student's
  std::string problem = {};             // why there is no program to grade
};

// All that is in `path`, as the work of one student.
Submission one_submission(const fs::path& path, const std::vector<Language>& languages,
                          const std::string& encoding);

// One for each file or folder in `folder`, by name. `out` holds qbench's own files.
std::vector<Submission> submissions_in(const fs::path& folder, const fs::path& out,
                                       const std::vector<Language>& languages,
                                       const std::string& encoding);

}  // namespace qb

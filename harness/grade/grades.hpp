// A class's grades: the mark sheet, each student's feedback, and Gradescope's format. Each needs a
// run with a roster.
#pragma once

#include "analysis/findings.hpp"
#include "document/document.hpp"
#include "util/files.hpp"

namespace qb {

constexpr const char* kGradesFile = "grades.csv";
constexpr const char* kFeedbackFolder = "feedback/";

// grades.csv and each student's feedback, by their paths in the run's folder.
std::map<std::string, std::string> grade_files(const Findings& findings);
std::string feedback_file(const std::string& student);
std::string flags_of(const Score& score);
// Of the first student.
std::string gradescope_results(const Findings& findings);
std::string class_totals(const Findings& findings);
// For the terminal, with flagged students first.
Document grade_summary(const Findings& findings);

}  // namespace qb

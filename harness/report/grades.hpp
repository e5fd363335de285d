// A class's grades: the mark sheet, each student's feedback, and Gradescope's format. Each needs a
// run with a roster.
#pragma once

#include "analysis/findings.hpp"
#include "report/document.hpp"
#include "util/files.hpp"

namespace qb {

constexpr const char* kGradesFile = "grades.csv";
constexpr const char* kFeedbackFolder = "feedback/";

void write_grades(const Findings& findings, const fs::path& folder);
// Of the first student.
std::string gradescope_results(const Findings& findings);
std::string class_totals(const Findings& findings);
// For the terminal, with flagged students first.
Document grade_summary(const Findings& findings);

}  // namespace qb

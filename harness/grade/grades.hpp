// A class's grades: grades.csv, each student's feedback, and the summary for the terminal.
#pragma once

#include "document/document.hpp"
#include "grade/marks.hpp"
#include "report/editable_files.hpp"

namespace qb {

constexpr const char* kGradesFile = "grades.csv";
constexpr const char* kFeedbackFolder = "feedback/";

// grades.csv and each student's feedback, by their paths in the run's folder.
std::map<std::string, std::string> grade_files(const std::vector<Mark>& marks);
// The files of a class that a teacher may have typed into.
EditableFiles mark_files_in(const fs::path& folder);
// No two differ only in case, which a Mac or Windows would take for one file.
std::string feedback_file(const Mark& mark, const char* extension = ".md");
std::string flags_of(const Mark& mark);
// The first failure in a line, or why the student was not graded.
std::string remark_on(const Mark& mark);
std::string class_totals(const std::vector<Mark>& marks);
// For the terminal, with flagged students first.
Document grade_summary(const Findings& findings, const std::vector<Mark>& marks);

// The spread of the marks, the commonest mistakes, who needs attention, and then the measurements.
Document class_report(const Findings& findings, const std::vector<Mark>& marks);

}  // namespace qb

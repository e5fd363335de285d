#include "grade/grades.hpp"

#include <fmt/format.h>

#include <ranges>

#include "grade/feedback.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/checksum.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string percent_of(const Mark& mark) {
  return mark.has_points() ? std::to_string(mark.percent()) : "";
}

std::string what_qbench_found(const Mark& mark) {
  if (mark.is_right_everywhere())
    return "right at every size" +
           (reason_for_flag(mark).empty() ? "" : ", but " + reason_for_flag(mark));
  return (mark.is_graded() ? "" : "not graded: ") + remark_on(mark);
}

std::string one_sentence(const Mark& mark) {
  return mark.student.points ? overruling_of(mark) + " It found: " + what_qbench_found(mark)
                             : what_qbench_found(mark);
}

}  // namespace

std::string flags_of(const Mark& mark) {
  const SolverRecord* program = mark.program();
  if (program == nullptr) return "";
  std::vector<std::string> flags;
  if (program->is_lookup_table || !program->stored.empty()) flags.emplace_back("lookup-table");
  if (program->convention.value_or(Convention()).input == Input::kFixed)
    flags.emplace_back("fixed-n");
  return join(flags, " ");
}

std::string feedback_file(const Mark& mark, const char* extension) {
  const std::string& student = mark.student.name;
  constexpr std::size_t kMaxName = 200;
  // A student is named after a file, but a journal can hold any text.
  std::string name = student;
  std::ranges::replace_if(name, [](char letter) { return letter == '/' || letter == 0; }, '-');
  name = shortened(name, kMaxName);
  return kFeedbackFolder + name +
         (name == student && !mark.differs_only_in_case ? "" : "-" + checksum_of(student)) +
         extension;
}

std::map<std::string, std::string> grade_files(const std::vector<Mark>& marks) {
  std::map<std::string, std::string> files;
  // Without the byte-order mark, Excel misreads every name that is not ASCII.
  std::string& sheet = files[kGradesFile] =
      "\uFEFFstudent,file,language,score,passed,total,first_failure,feedback,flags,id,late,"
      "points,qbench_points,comment\r\n";
  for (const Mark& mark : marks) {
    const auto figure = [&](std::size_t value) {
      return mark.is_graded() ? std::to_string(value) : "";
    };
    const Student& student = mark.student;
    const Result* failure = mark.first_failure;
    sheet += csv_line({mark.student.name, student.file, student.language, percent_of(mark),
                       figure(mark.score.passed), figure(mark.score.results.size()),
                       failure != nullptr ? figure(failure->planned->problem.n) : "",
                       one_sentence(mark), flags_of(mark), student.id, student.is_late ? "yes" : "",
                       mark.has_points() ? points_text(mark.points()) : "",
                       mark.is_graded() ? points_text(mark.earned) : "", student.comment});
    Document feedback = feedback_for(mark);
    files[feedback_file(mark)] = to_markdown(feedback);
    feedback.add(
        Table{{{""}}, {{{.text = "Back to the class's report", .link = "../report.html"}}}, 0});
    files[feedback_file(mark, ".html")] = to_html(feedback);
  }
  return files;
}

std::string remark_on(const Mark& mark) {
  if (const Result* result = mark.score.unreadable)
    return "its answer is unreadable: " + result->outcome->message;
  if (!mark.student.not_graded.empty()) return mark.student.not_graded;
  if (!mark.is_graded())
    return "the run ended before all sizes were tried; continue it with --resume";
  return mark.first_failure != nullptr ? remark_on(*mark.first_failure) : "";
}

std::string class_totals(const std::vector<Mark>& marks) {
  const auto absent =
      std::ranges::count_if(marks, [](const Mark& each) { return each.student.is_absent; });
  return fmt::format(
      "{}: {} with full marks, {} flagged, {} not graded.{}", plural(marks.size(), "student"),
      std::ranges::count_if(marks, &Mark::is_full),
      std::ranges::count_if(marks, std::not_fn(&std::string::empty), flags_of),
      std::ranges::count(marks, false, &Mark::has_points),
      absent == 0 ? ""
                  : fmt::format(" The marks of {} are kept from an earlier folder; to apply a "
                                "change of the assignment to them, grade that folder again.",
                                plural(static_cast<std::size_t>(absent), "student")));
}

Document grade_summary(const Findings& findings, const std::vector<Mark>& marks) {
  Table table{{{"Student"}, {"Score", Align::kRight}, {"Flags"}, {"Result"}}};
  for (const Mark& mark : marks) {
    table.rows.push_back({{mark.student.name},
                          {percent_of(mark)},
                          {flags_of(mark), Cell::Style::kBad},
                          {shortened(one_sentence(mark), 150)}});
  }
  std::ranges::stable_partition(table.rows, [](const auto& row) { return !row[2].text.empty(); });
  Document document;
  if (const std::string intake = intake_of(findings.run.header.plan); !intake.empty())
    document.add(Paragraph{shortened(intake, 400)});
  document.add(Heading{2, class_totals(marks)});
  document.add(std::move(table));
  add_remedies(document, findings);
  if (std::ranges::any_of(findings.scores, &Score::unreadable))
    document.add(Paragraph{
        "To settle this for one student, add an entry such as `{student: NAME, pattern: ...}` with "
        "those values to the `sources` of the assignment's config, and grade again with --resume.",
        true});
  return document;
}

EditableFiles mark_files_in(const fs::path& folder) {
  // An older qbench kept no checksums, so its marks may have been edited too.
  std::vector<std::string> names{kGradesFile};
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(folder / kFeedbackFolder, absent)) {
    if (file.extension() == ".md") names.push_back(file.lexically_relative(folder));
  }
  return EditableFiles(folder, names,
                       {{kGradesFile,
                         "; to set a mark that lasts, add {student: NAME, points: 80} to the "
                         "assignment's `sources`"}});
}

}  // namespace qb

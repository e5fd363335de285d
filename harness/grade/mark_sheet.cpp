// The opening of a class's report: what a teacher wants to know before any time.
#include <fmt/format.h>

#include <array>

#include "grade/feedback.hpp"
#include "grade/grades.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

Cell student_cell(const Mark& mark) {
  return {.text = mark.student.name, .link = feedback_file(mark)};
}

Table spread_of(const std::vector<Mark>& marks) {
  constexpr std::array kFloors{100, 90, 75, 50, 1, 0};
  Table table{{{"Score"}, {"Students", Align::kRight}, {"Share"}}};
  const auto add = [&](const std::string& name, const auto& is_in) {
    const auto count = std::ranges::count_if(marks, is_in);
    table.rows.push_back({{name},
                          {std::to_string(count)},
                          {.bar = static_cast<double>(count) / static_cast<double>(marks.size())}});
  };
  for (int top = 100; const int floor : kFloors) {
    add(floor == top ? std::to_string(top) : fmt::format("{} to {}", floor, top),
        [&](const Mark& each) {
          return each.has_points() && each.percent() >= floor && each.percent() <= top;
        });
    top = floor - 1;
  }
  add("not graded", std::not_fn(&Mark::has_points));
  return table;
}

std::string mistake_in(const Result& failure) {
  if (failure.solver->does_not_build) return "it does not build";
  if (const auto mistake = failure.outcome->mistake) return describe(*mistake);
  return fmt::format("{}, first at {}", state_of(failure), describe_board(*failure.planned));
}

Table commonest_mistakes(const std::vector<Mark>& marks) {
  constexpr std::size_t kMaxMistakes = 5;
  std::map<std::string, std::vector<std::string>> students;
  for (const Mark& mark : marks) {
    if (mark.is_graded() && mark.first_failure != nullptr)
      students[mistake_in(*mark.first_failure)].push_back(mark.student.name);
  }
  std::vector<std::pair<std::string, std::vector<std::string>>> mistakes(students.begin(),
                                                                         students.end());
  std::ranges::stable_sort(mistakes, std::greater(),
                           [](const auto& each) { return each.second.size(); });
  mistakes.resize(std::min(mistakes.size(), kMaxMistakes));
  Table table{.columns = {{"Mistake"}, {"Students", Align::kRight}, {"Who"}}, .reflows = true};
  for (const auto& [mistake, names] : mistakes)
    table.rows.push_back({{mistake}, {std::to_string(names.size())}, {list_of(names)}});
  return table;
}

Table needing_attention(const std::vector<Mark>& marks) {
  Table table{.columns = {{"Student"}, {"Flag"}, {"Why"}}, .reflows = true};
  for (const Mark& mark : marks) {
    if (mark.student.points) continue;  // the teacher has looked at it
    if (!mark.is_graded()) {
      table.rows.push_back(
          {student_cell(mark), {"not graded", Cell::Style::kBad}, {remark_on(mark)}});
    } else if (mark.earned == 0 && flags_of(mark).empty()) {
      table.rows.push_back(
          {student_cell(mark), {"no points", Cell::Style::kBad}, {remark_on(mark)}});
    } else if (const std::string flags = flags_of(mark); !flags.empty()) {
      const std::string reason = reason_for_flag(mark);
      table.rows.push_back({student_cell(mark),
                            {flags, Cell::Style::kBad},
                            {reason.empty() ? "it ignores its input" : reason}});
    }
  }
  return table;
}

Table all_marks(const std::vector<Mark>& marks) {
  Table table{.columns = {{"Student"},
                          {"Score", Align::kRight},
                          {"Points", Align::kRight},
                          {"Late"},
                          {"Flags"},
                          {"First failure"},
                          {"Note"}},
              .reflows = true};
  for (const Mark& mark : marks) {
    const bool is_graded = mark.is_graded();
    const bool shows_points =
        mark.student.points || (is_graded && mark.groups.front().benchmark->points);
    table.rows.push_back({student_cell(mark),
                          {mark.has_points() ? std::to_string(mark.percent()) : "not graded"},
                          {shows_points ? points_text(mark.points()) : ""},
                          {mark.student.is_late ? "yes" : ""},
                          {flags_of(mark), Cell::Style::kBad},
                          {is_graded ? remark_on(mark) : ""},
                          {overruling_of(mark)}});
  }
  drop_empty_columns(table);
  return table;
}

}  // namespace

Document class_report(const Findings& findings, const std::vector<Mark>& marks) {
  Document document(Heading{1, "qbench: " + findings.run.header.plan.name});
  const auto add = [&](const char* title, Table table) {
    if (table.rows.empty()) return;
    document.add(Heading{2, title});
    document.add(std::move(table));
  };
  document.add(Lead{class_totals(marks)});
  if (const std::string intake = intake_of(findings.run.header.plan); !intake.empty())
    document.add(Paragraph{intake});
  add("The spread of marks", spread_of(marks));
  add("The commonest mistakes", commonest_mistakes(marks));
  add("Who needs your attention", needing_attention(marks));
  add("Marks", all_marks(marks));
  Document remedies;
  add_remedies(remedies, findings);
  if (!remedies.blocks.empty())
    document.add(Heading{2, "How to settle what could not be read", true});
  document.append(remedies);

  add_measurements(document, findings);
  add_failures(document, findings, 0);
  add_machine_and_method(document, findings);
  return document;
}

}  // namespace qb

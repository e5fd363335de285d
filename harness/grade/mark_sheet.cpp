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

Cell student_cell(const Score& score) {
  return {.text = score.label, .link = feedback_file(score.label)};
}

Table spread_of(const std::vector<Score>& scores) {
  constexpr std::array kFloors{100, 90, 75, 50, 1, 0};
  Table table{{{"Score"}, {"Students", Align::kRight}, {""}}};
  const auto add = [&](const std::string& name, const auto& is_in) {
    const auto count = std::ranges::count_if(scores, is_in);
    table.rows.push_back(
        {{name},
         {std::to_string(count)},
         {.bar = static_cast<double>(count) / static_cast<double>(scores.size())}});
  };
  for (int top = 100; const int floor : kFloors) {
    add(floor == top ? std::to_string(top) : fmt::format("{} to {}", floor, top),
        [&](const Score& each) {
          return each.is_graded() && each.percent() >= floor && each.percent() <= top;
        });
    top = floor - 1;
  }
  add("not graded", std::not_fn(&Score::is_graded));
  return table;
}

std::string mistake_in(const Result& failure) {
  if (failure.solver->description == kDoesNotBuild) return "it does not build";
  // A hint's last clause names the mistake, and what comes before it has this student's numbers.
  const std::string hint = key_line(failure.outcome->hint);
  if (!hint.empty())
    return hint.starts_with("at N") ? std::string(trim(split(hint, ';').back())) : hint;
  return fmt::format("{}, first at {}", state_of(failure), describe_board(*failure.planned));
}

Table commonest_mistakes(const std::vector<Score>& scores) {
  constexpr std::size_t kMaxMistakes = 5;
  std::map<std::string, std::vector<std::string>> students;
  for (const Score& score : scores) {
    if (score.is_graded() && score.first_failure != nullptr)
      students[mistake_in(*score.first_failure)].push_back(score.label);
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

Table needing_attention(const std::vector<Score>& scores) {
  Table table{.columns = {{"Student"}, {""}, {"Why"}}, .reflows = true};
  for (const Score& score : scores) {
    if (!score.is_graded()) {
      table.rows.push_back(
          {student_cell(score), {"not graded", Cell::Style::kBad}, {remark_on(score)}});
    } else if (const std::string flags = flags_of(score); !flags.empty()) {
      const std::string reason = reason_for_flag(score);
      table.rows.push_back({student_cell(score),
                            {flags, Cell::Style::kBad},
                            {reason.empty() ? "it ignores its input" : reason}});
    }
  }
  return table;
}

Table all_marks(const std::vector<Score>& scores) {
  Table table{.columns = {{"Student"},
                          {"Score", Align::kRight},
                          {"Points", Align::kRight},
                          {"Late"},
                          {"Flags"},
                          {"First failure"}},
              .reflows = true};
  for (const Score& score : scores) {
    const bool is_graded = score.is_graded();
    table.rows.push_back(
        {student_cell(score),
         {is_graded ? std::to_string(score.percent()) : "not graded"},
         {is_graded && score.groups.front().benchmark->points ? points_text(score.earned) : ""},
         {score.student->is_late ? "yes" : ""},
         {flags_of(score), Cell::Style::kBad},
         {is_graded ? remark_on(score) : ""}});
  }
  drop_empty_columns(table);
  return table;
}

}  // namespace

void add_mark_sheet(Document& document, const Findings& findings) {
  const auto add = [&](const char* title, Table table) {
    if (table.rows.empty()) return;
    document.add(Heading{2, title});
    document.add(std::move(table));
  };
  document.add(Lead{class_totals(findings)});
  add("The spread of marks", spread_of(findings.scores));
  add("The commonest mistakes", commonest_mistakes(findings.scores));
  add("Who needs your attention", needing_attention(findings.scores));
  add("Marks", all_marks(findings.scores));
  Document remedies;
  add_remedies(remedies, findings);
  if (!remedies.blocks.empty())
    document.add(Heading{2, "How to settle what could not be read", true});
  std::ranges::move(remedies.blocks, std::back_inserter(document.blocks));
}

}  // namespace qb

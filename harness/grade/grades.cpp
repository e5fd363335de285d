#include "grade/grades.hpp"

#include <fmt/format.h>

#include <ranges>

#include "grade/feedback.hpp"
#include "model/json.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/checksum.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string percent_of(const Score& score) {
  return score.is_graded() ? std::to_string(score.percent()) : "";
}

std::string one_sentence(const Score& score) {
  if (score.is_full())
    return "right at every size" +
           (reason_for_flag(score).empty() ? "" : ", but " + reason_for_flag(score));
  return (score.is_graded() ? "" : "not graded: ") + remark_on(score);
}

Json test_of(const Result& result, const GroupScore& group, bool names_the_group) {
  return {{"name",
           (names_the_group ? group.benchmark->name + ": " : "") + describe_board(*result.planned)},
          {"score", result.has_passed() ? group.points_each : 0},
          {"max_score", group.points_each},
          {"output", result.has_passed() ? "right" : explanation(result)},
          {"visibility", group.benchmark->is_hidden ? "after_published" : "visible"}};
}

Json note_for_the_staff(const std::string& name, const std::string& text) {
  return {
      {"name", name}, {"score", 0}, {"max_score", 0}, {"output", text}, {"visibility", "hidden"}};
}

}  // namespace

std::string flags_of(const Score& score) {
  if (score.results.empty()) return "";
  const SolverRecord* program = score.results.front()->solver;
  std::vector<std::string> flags;
  if (program->is_lookup_table || !program->stored.empty()) flags.emplace_back("lookup-table");
  if (program->convention.value_or(Convention()).input == Input::kFixed)
    flags.emplace_back("fixed-n");
  return join(flags, " ");
}

std::string feedback_file(const std::string& student) {
  constexpr std::size_t kMaxName = 200;
  // A student is named after a file, but a journal can hold any text.
  std::string name = student;
  std::ranges::replace_if(name, [](char letter) { return letter == '/' || letter == 0; }, '-');
  name = shortened(name, kMaxName);
  return kFeedbackFolder + name + (name == student ? "" : "-" + checksum_of(student)) + ".md";
}

std::map<std::string, std::string> grade_files(const Findings& findings) {
  std::map<std::string, std::string> files;
  // Without the byte-order mark, Excel misreads every name that is not ASCII.
  std::string& sheet = files[kGradesFile] =
      "\uFEFFstudent,file,language,score,passed,total,first_failure,feedback,flags,id,late,"
      "points\r\n";
  for (const Score& score : findings.scores) {
    const auto figure = [&](std::size_t value) {
      return score.is_graded() ? std::to_string(value) : "";
    };
    const Student& student = *score.student;
    const Result* failure = score.first_failure;
    sheet += csv_line(
        {score.label, student.file, student.language, percent_of(score), figure(score.passed),
         figure(score.cases), failure != nullptr ? figure(failure->planned->problem.n) : "",
         one_sentence(score), flags_of(score), student.id, student.is_late ? "yes" : "",
         score.is_graded() ? points_text(score.earned) : ""});
    files[feedback_file(score.label)] = to_markdown(feedback_for(score));
  }
  return files;
}

std::string gradescope_results(const Findings& findings) {
  const Score& score = findings.scores.at(0);
  Json results{{"output", to_text(feedback_for(score, FeedbackReader::kResubmitting))},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"tests", Json::array()},
               {"leaderboard", Json::array()}};
  if (!score.is_graded()) {
    // Gradescope takes no result without a score.
    results["score"] = 0;
    results["tests"].push_back(note_for_the_staff(
        "Not graded",
        remark_on(score) +
            (score.unreadable != nullptr ? "\n" + score.unreadable->outcome->remedy : "")));
    return json_text(results, 2) + "\n";
  }
  for (const GroupScore& group : score.groups) {
    for (const Result* result : group.results)
      results["tests"].push_back(test_of(*result, group, score.groups.size() > 1));
  }
  if (const std::string flags = flags_of(score); !flags.empty())
    results["tests"].push_back(note_for_the_staff("Flagged: " + flags, reason_for_flag(score)));
  const auto shown =
      std::ranges::find(score.results | std::views::reverse, false,
                        [](const Result* each) { return each->benchmark->is_hidden; });
  if (score.is_full() && flags_of(score).empty() && shown.base() != score.results.begin() &&
      (*shown)->is_ranked())
    results["leaderboard"].push_back({{"name", "Seconds at " + describe_board(*(*shown)->planned)},
                                      {"value", (*shown)->seconds()},
                                      {"order", "asc"}});
  return json_text(results, 2) + "\n";
}

std::string class_totals(const Findings& findings) {
  const std::vector<Score>& scores = findings.scores;
  return fmt::format("{}: {} with full marks, {} flagged, {} not graded.",
                     plural(scores.size(), "student"),
                     std::ranges::count_if(scores, &Score::is_full),
                     std::ranges::count_if(scores, std::not_fn(&std::string::empty), flags_of),
                     std::ranges::count(scores, false, &Score::is_graded));
}

Document grade_summary(const Findings& findings) {
  Table table{{{"Student"}, {"Score", Align::kRight}, {"Flags"}, {"Result"}}};
  for (const Score& score : findings.scores) {
    table.rows.push_back({{score.label},
                          {percent_of(score)},
                          {flags_of(score), Cell::Style::kBad},
                          {shortened(one_sentence(score), 150)}});
  }
  std::ranges::stable_partition(table.rows, [](const auto& row) { return !row[2].text.empty(); });
  Document document{{Heading{2, class_totals(findings)}, std::move(table)}};
  add_remedies(document, findings);
  if (std::ranges::any_of(findings.scores, &Score::unreadable))
    document.add(Paragraph{
        "To settle this for one student, add an entry such as `{student: NAME, pattern: ...}` with "
        "those values to the `sources` of the assignment's config, and grade again with --resume.",
        true});
  return document;
}

}  // namespace qb

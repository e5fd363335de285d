#include "report/grades.hpp"

#include <fmt/format.h>

#include "model/json.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string flags_of(const Score& score) {
  if (score.results.empty()) return "";
  const SolverRecord* program = score.results.front()->solver;
  std::vector<std::string> flags;
  if (program->is_lookup_table || !program->stored.empty()) flags.emplace_back("lookup-table");
  if (program->convention.value_or(Convention()).input == Input::kFixed)
    flags.emplace_back("fixed-n");
  return join(flags, " ");
}

std::string reason_for_flag(const Score& score) {
  const SolverRecord* program = score.results.empty() ? nullptr : score.results.front()->solver;
  if (program != nullptr && !program->stored.empty()) return describe(program->stored);
  return program != nullptr && program->is_lookup_table
             ? "it is quicker than any search, so it seems to look its answers up"
             : "";
}

// Rounded down, so that 100 means every size.
std::string percent_of(const Score& score) {
  return score.is_graded() ? std::to_string(100 * score.passed / score.cases) : "";
}

std::string one_sentence(const Score& score) {
  if (score.is_full())
    return "right at every size" +
           (reason_for_flag(score).empty() ? "" : ", but " + reason_for_flag(score));
  return (score.is_graded() ? "" : "not graded: ") + remark_on(score);
}

Document feedback_for(const Score& score) {
  const std::string& file = score.student->file;
  Document document{{Heading{1, score.label}}};
  if (!score.is_graded()) {
    document.add(Paragraph{fmt::format("{} was not graded: {}.", file, remark_on(score))});
    return document;
  }
  const SolverRecord* program = score.results.front()->solver;
  document.add(Paragraph{
      fmt::format("Score: {}. {} was right at {} of {}.{}", percent_of(score), file, score.passed,
                  plural(score.cases, "size"),
                  program->description.empty() ? "" : " It " + program->description + ".")});
  if (const std::string reason = reason_for_flag(score); !reason.empty())
    document.add(Paragraph{"Note: " + reason + "."});
  const Result* failure = score.first_failure;
  if (failure == nullptr) return document;
  const Outcome& outcome = *failure->outcome;
  document.add(Heading{2, "The smallest failing size is " + describe_board(*failure->planned)});
  Bullets facts{{fmt::format("Result: {}: {}", state_of(*failure), key_line(outcome.message))}};
  if (outcome.expected) facts.items.push_back("Right answer: " + name_of(outcome.expected));
  if (!outcome.hint.empty()) facts.items.push_back("Hint: " + outcome.hint);
  document.add(std::move(facts));
  const auto show = [&](const char* title, const std::string& text) {
    document.blocks.insert(document.blocks.end(), {Paragraph{title}, Verbatim{text}});
  };
  if (!trim(outcome.printed).empty()) show("It printed:", outcome.printed);
  if (key_line(outcome.message) != outcome.message) show("The whole message:", outcome.message);
  return document;
}

// A student is named after a file, but a journal can hold any text.
std::string feedback_file(std::string student) {
  std::ranges::replace_if(student, [](char letter) { return letter == '/' || letter == 0; }, '-');
  return shortened(student, 220) + ".md";
}

}  // namespace

void write_grades(const Findings& findings, const fs::path& folder) {
  make_folder(folder / kFeedbackFolder);
  // Without the byte-order mark, Excel misreads every name that is not ASCII.
  std::string sheet =
      "\uFEFFstudent,file,language,score,passed,total,first_failure,feedback,flags\r\n";
  for (const Score& score : findings.scores) {
    const auto figure = [&](std::size_t value) {
      return score.is_graded() ? std::to_string(value) : "";
    };
    const Result* failure = score.first_failure;
    sheet += csv_line({score.label, score.student->file, score.student->language, percent_of(score),
                       figure(score.passed), figure(score.cases),
                       failure != nullptr ? figure(failure->planned->problem.n) : "",
                       one_sentence(score), flags_of(score)});
    replace_file(folder / kFeedbackFolder / feedback_file(score.label),
                 to_markdown(feedback_for(score)));
  }
  replace_file(folder / kGradesFile, sheet);
}

std::string gradescope_results(const Findings& findings) {
  const Score& score = findings.scores.at(0);
  Json results{{"output", one_sentence(score)},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"tests", Json::array()},
               {"leaderboard", Json::array()}};
  if (!score.is_graded()) {
    results["score"] = 0;
    return json_text(results, 2) + "\n";
  }
  const double share = 100.0 / static_cast<double>(score.cases);
  for (const Result* result : score.results) {
    results["tests"].push_back({{"name", describe_board(*result->planned)},
                                {"score", result->has_passed() ? share : 0},
                                {"max_score", share},
                                {"output", result->has_passed() ? "right" : explanation(*result)}});
  }
  if (const std::string flags = flags_of(score); !flags.empty())
    results["tests"].push_back({{"name", "Flagged for the staff: " + flags},
                                {"score", 0},
                                {"max_score", 0},
                                {"output", reason_for_flag(score)},
                                {"visibility", "hidden"}});
  const Result& largest = *score.results.back();
  if (score.is_full() && flags_of(score).empty() && largest.is_ranked())
    results["leaderboard"].push_back({{"name", "Seconds at " + describe_board(*largest.planned)},
                                      {"value", largest.seconds()},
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
    document.add(
        Paragraph{"To settle this for one student, put those values in a config's `sources` entry "
                  "for that file, and grade again with --config and --resume.",
                  true});
  return document;
}

}  // namespace qb

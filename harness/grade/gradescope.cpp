#include "grade/gradescope.hpp"

#include "grade/feedback.hpp"
#include "grade/grades.hpp"
#include "model/json.hpp"
#include "report/wording.hpp"
#include "util/parse.hpp"

namespace qb {
namespace {

// As in the mark sheet.
double rounded(double points) { return parse_real(points_text(points)); }

Json test_of(const Result& result, const GroupMark& group, bool names_the_group) {
  return {{"name",
           (names_the_group ? group.benchmark->name + ": " : "") + describe_board(*result.planned)},
          {"score", result.has_passed() ? rounded(group.points_each) : 0},
          {"max_score", rounded(group.points_each)},
          {"status", result.has_passed() ? "passed" : "failed"},
          {"output", result.has_passed() ? "right" : explanation(result)},
          {"visibility", group.benchmark->is_hidden ? "after_published" : "visible"}};
}

Json note_for_the_staff(const std::string& name, const std::string& text) {
  return {
      {"name", name}, {"score", 0}, {"max_score", 0}, {"output", text}, {"visibility", "hidden"}};
}

}  // namespace

std::string gradescope_results(const Mark& mark) {
  Json results{{"output", to_text(feedback_for(mark, FeedbackReader::kResubmitting))},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"tests", Json::array()},
               {"leaderboard", Json::array()}};
  // Gradescope takes no result without a score, and shows it only if it shows every test.
  results["score"] = mark.has_points() ? rounded(mark.points()) : 0;
  if (!mark.is_graded())
    results["tests"].push_back(note_for_the_staff(
        "Not graded", remark_on(mark) + (mark.score.unreadable != nullptr
                                             ? "\n" + mark.score.unreadable->outcome->remedy
                                             : "")));
  const Mark shown = without_hidden_groups(mark);
  if (!mark.is_graded() && !shown.is_graded()) return json_text(results, 2) + "\n";
  for (const GroupMark& group : mark.groups) {
    for (const Result* result : group.results)
      results["tests"].push_back(test_of(*result, group, mark.groups.size() > 1));
  }
  if (const std::string flags = flags_of(mark); !flags.empty())
    results["tests"].push_back(note_for_the_staff("Flagged: " + flags, reason_for_flag(mark)));
  if (shown.is_right_everywhere() && flags_of(mark).empty() &&
      shown.score.results.back()->is_ranked()) {
    const Result& last = *shown.score.results.back();
    results["leaderboard"].push_back({{"name", "Seconds at " + describe_board(*last.planned)},
                                      {"value", last.seconds()},
                                      {"order", "asc"}});
  }
  return json_text(results, 2) + "\n";
}

}  // namespace qb

#include "grade/gradescope.hpp"

#include <ranges>

#include "grade/feedback.hpp"
#include "grade/grades.hpp"
#include "model/json.hpp"
#include "report/wording.hpp"

namespace qb {
namespace {

Json test_of(const Result& result, const GroupMark& group, bool names_the_group) {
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

std::string gradescope_results(const Mark& mark) {
  Json results{{"output", to_text(feedback_for(mark, FeedbackReader::kResubmitting))},
               {"output_format", "text"},
               {"test_output_format", "text"},
               {"tests", Json::array()},
               {"leaderboard", Json::array()}};
  if (!mark.is_graded()) {
    // Gradescope takes no result without a score.
    results["score"] = 0;
    results["tests"].push_back(note_for_the_staff(
        "Not graded", remark_on(mark) + (mark.score.unreadable != nullptr
                                             ? "\n" + mark.score.unreadable->outcome->remedy
                                             : "")));
    return json_text(results, 2) + "\n";
  }
  for (const GroupMark& group : mark.groups) {
    for (const Result* result : group.results)
      results["tests"].push_back(test_of(*result, group, mark.groups.size() > 1));
  }
  if (const std::string flags = flags_of(mark); !flags.empty())
    results["tests"].push_back(note_for_the_staff("Flagged: " + flags, reason_for_flag(mark)));
  const auto shown =
      std::ranges::find(mark.score.results | std::views::reverse, false,
                        [](const Result* each) { return each->benchmark->is_hidden; });
  if (mark.is_full() && flags_of(mark).empty() && shown.base() != mark.score.results.begin() &&
      (*shown)->is_ranked())
    results["leaderboard"].push_back({{"name", "Seconds at " + describe_board(*(*shown)->planned)},
                                      {"value", (*shown)->seconds()},
                                      {"order", "asc"}});
  return json_text(results, 2) + "\n";
}

}  // namespace qb

#include "grade/grades.hpp"

#include <random>

#include "grade/gradescope.hpp"
#include "harness/made_up_run.hpp"
#include "model/json.hpp"

namespace qb {
namespace {

using testing::HasSubstr;

qb::Run class_of(const std::vector<std::string>& names) {
  auto run = made_up_run(names, {4, 5}, 1, [](auto...) { return taking(1e6); });
  Roster roster;
  for (const std::string& name : names) roster.push_back({name, "a.c", "C"});
  attach_roster(roster, run.header.plan);
  return run;
}

std::string written(const qb::Run& run, const std::string& file) {
  const Findings findings(run);
  return grade_files(marks_of(findings, roster_of(run.header.plan))).at(file);
}

TEST(Grades, CountEverySizeAndGiveTheJournalsHint) {
  auto run = class_of({"kim"});
  run.records[0].outcome = Outcome{Status::kUnsupported};
  run.records[1].outcome = Outcome{.status = Status::kWrong, .message = "bad", .hint = "add 1"};
  EXPECT_THAT(written(run, "grades.csv"),
              HasSubstr("kim,a.c,C,0,0,2,5,\"wrong at N = 5: bad; add 1\""));
  EXPECT_THAT(written(run, "feedback/kim.md"), HasSubstr("Hint: add 1"));
}

TEST(Grades, OfAnInterruptedRunAreEmpty) {
  auto run = class_of({"kim"});
  run.records[1].outcome.reset();
  EXPECT_THAT(written(run, "grades.csv"),
              testing::ContainsRegex("kim,a.c,C,,,,,.not graded: .*--resume"));
}

TEST(Grades, NeedNoCases) {
  const qb::Run run;
  const Findings findings(run);
  const auto marks =
      marks_of(findings, {{"a", "a.zip", "", "it is an archive"}, {"b"}, {"c"}, {"c"}});
  EXPECT_THAT(to_markdown(class_report(findings, marks)),
              HasSubstr("**not graded** | it is an archive |"));
  EXPECT_THAT(to_markdown(grade_summary(findings, marks)), HasSubstr("4 not graded"));
  EXPECT_THAT(to_markdown(summary(findings, true)), HasSubstr("No cases were run."));
  EXPECT_THAT(gradescope_results(marks[0]), HasSubstr("\"score\": 0"));
}

TEST(Grades, AgreeInEveryOutput) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    auto run = class_of({"kim"});
    std::size_t right = 0;
    for (CaseRecord& record : run.records) {
      record.outcome->status = std::array{Status::kOk,      Status::kOk,      Status::kWrong,
                                          Status::kTimeout, Status::kSkipped, Status::kUnsupported}
                                   .at(random() % 6);
      right += record.outcome->status == Status::kOk ? 1 : 0;
    }
    const Findings findings(run);
    const auto marks = marks_of(findings, roster_of(run.header.plan));
    const std::size_t score = 50 * right;
    EXPECT_THAT(written(run, "grades.csv"),
                HasSubstr(fmt::format("kim,a.c,C,{},{},2,", score, right)));
    EXPECT_THAT(written(run, "feedback/kim.md"),
                HasSubstr(fmt::format("Score: {0}. a.c has {0} of 100 ", score)));
    EXPECT_THAT(to_markdown(class_report(findings, marks)),
                HasSubstr(fmt::format("(feedback/kim.md) | {} |", score)));
    EXPECT_THAT(to_markdown(grade_summary(findings, marks)),
                testing::AllOf(HasSubstr(fmt::format("| kim | {} |", score)),
                               HasSubstr(fmt::format(": {} with full marks", right / 2))));
    double sum = 0;
    const Json results = parse_json(gradescope_results(marks[0]));
    for (const Json& test : results["tests"]) sum += test["score"].get<double>();
    EXPECT_EQ(sum, static_cast<double>(score));
  }
}

TEST(Grades, KeepFeedbackInItsFolder) {
  EXPECT_THAT(feedback_file(Mark{{"../a"}}), testing::StartsWith("feedback/..-a-"));
  EXPECT_NE(feedback_file(Mark{{"../a"}}), feedback_file(Mark{{"..-a"}}));
  EXPECT_THAT(written(class_of({"../a"}), feedback_file(Mark{{"../a"}})), HasSubstr("Score: 100."));
}

}  // namespace
}  // namespace qb

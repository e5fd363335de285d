#include "harness/made_up_run.hpp"

namespace qb {
namespace {

using testing::HasSubstr;

qb::Run class_of(const std::vector<std::string>& names) {
  auto run = made_up_run(names, {4, 5}, 1, [](auto...) { return taking(1e6); });
  for (const std::string& name : names) run.header.plan.roster.push_back({name, "a.c", "C"});
  return run;
}

std::string written(const qb::Run& run, const std::string& file) {
  const ScratchFolder folder;
  write_reports(Findings(run), folder.path());
  return read_file(folder.path() / file, 1 << 20);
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
  qb::Run run;
  run.header.plan.formats = format_names();
  run.header.plan.roster = {{"a", "a.zip", "", "it is an archive"}, {"b"}, {"c"}, {"c"}};
  EXPECT_THAT(written(run, "report.md"), HasSubstr("| a | not graded | it is an archive |"));
  EXPECT_THAT(to_markdown(summary(Findings(run))), HasSubstr("4 not graded"));
  EXPECT_THAT(to_markdown(summary(Findings(run), true)), HasSubstr("No cases were run."));
  EXPECT_THAT(gradescope_results(Findings(run)), HasSubstr("\"score\": 0"));
}

TEST(Grades, KeepFeedbackInItsFolder) {
  EXPECT_THAT(feedback_file("../a"), testing::StartsWith("feedback/..-a-"));
  EXPECT_NE(feedback_file("../a"), feedback_file("..-a"));
  EXPECT_THAT(written(class_of({"../a"}), feedback_file("../a")), HasSubstr("Score: 100."));
}

}  // namespace
}  // namespace qb

#include <cmath>

#include "made_up_run.hpp"
#include "report/sections.hpp"

namespace qb {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string conclusion_of(const Run& run) { return qb::conclusion_of(Findings(run).grids.at(0)); }

// Each solver takes its factor times as long as a search that grows fivefold.
Timer growing(const std::vector<double>& factors) {
  return [=](std::size_t solver, std::uint32_t n, std::size_t) {
    return taking(factors[solver] * std::pow(5, n));
  };
}

TEST(Conclusion, AClearWinner) {
  const auto run =
      made_up_run({"base", "quick", "slow"}, {8, 10, 11, 12}, 8, growing({40, 1, 800}));
  EXPECT_EQ(conclusion_of(run), "quick is fastest at N = 12, and 40× faster than base (±0.0%).");
  EXPECT_THAT(markdown_of(run), HasSubstr("| 800× slower ±0.0% | 5.0× per N ±0.0% |"));
}

TEST(Conclusion, ATie) {
  const Timer level = [](auto solver, auto, auto round) {
    return taking(1e6 + 1e4 * ((solver + round) % 2 == 0 ? 1 : -1));
  };
  EXPECT_EQ(conclusion_of(made_up_run({"a", "b"}, {10}, 20, level)),
            "a and b are tied for fastest at N = 10.");
  EXPECT_THAT(conclusion_of(made_up_run({"a", "b"}, {10}, 2, growing({1, 1.5}))),
              HasSubstr("too few samples"));
}

TEST(Conclusion, ACrossover) {
  const auto run = made_up_run({"a", "b"}, {10, 11, 12, 13}, 8, [](auto solver, auto n, auto) {
    return taking(solver == 0 ? std::pow(6, n - 5) : 2e5 + n);
  });
  EXPECT_EQ(conclusion_of(run),
            "b is fastest at N = 13, and 8.4× faster than a (±0.0%). At N = 11, a is faster.");
}

TEST(Conclusion, ComesFromTheBoardOfTheLeaderboard) {
  auto run = made_up_run({"a", "b", "c"}, {10, 11}, 2, growing({1, 3, 90}));
  run.records.back().outcome = Outcome{Status::kSkipped};
  EXPECT_EQ(conclusion_of(run),
            "a is fastest at N = 10, and about 3.0× faster than b (too few samples for a margin).");
  EXPECT_THAT(markdown_of(run), testing::AllOf(HasSubstr("Time at N = 10"), HasSubstr("ms† |"),
                                               HasSubstr("90× slower † |")));
}

TEST(Conclusion, AWholeCallThatBeatsASearchWins) {
  auto run = made_up_run({"c", "python"}, {4, 10}, 8, [](auto solver, auto n, auto) {
    return taking(solver == 0 ? 1e6 : n == 4 ? 1e7 : 1e9);
  });
  for (Case& each : run.header.plan.cases) each.is_command = true;
  EXPECT_THAT(conclusion_of(run), testing::StartsWith("c is fastest at N = 10, and 1,000× faster"));
}

TEST(Conclusion, OneSolver) {
  EXPECT_EQ(conclusion_of(made_up_run({"a"}, {9, 10}, 8, growing({1}))),
            "a reaches N = 10, in 9.77 ms.");
}

TEST(Conclusion, NothingButFailures) {
  auto run = made_up_run({"a", "b"}, {10}, 8, growing({1, 2}));
  for (CaseRecord& record : run.records) record.outcome = Outcome{Status::kWrong};
  EXPECT_EQ(conclusion_of(run), "No solver has a time that can be ranked.");
  EXPECT_LT(markdown_of(run).find("failed 2 cases"), markdown_of(run).find("No solver has"));
}

TEST(Conclusion, ASolverThatIsWrongAnywhereDoesNotWin) {
  auto run = made_up_run({"a", "b", "c"}, {10, 11}, 8, growing({1, 3, 9}));
  run.records[0].outcome = Outcome{Status::kWrong};
  EXPECT_THAT(conclusion_of(run), testing::StartsWith("b is fastest"));
}

TEST(Conclusion, ThreeHundredSolvers) {
  std::vector<std::string> names(300);
  for (std::size_t index = 0; index < names.size(); ++index)
    names[index] = "s" + std::to_string(index);
  const auto run = made_up_run(names, {10}, 8, growing(std::vector<double>(300, 1)));
  EXPECT_EQ(conclusion_of(run), "s0, s1, s2, s3 and 296 more are tied for fastest at N = 10.");
  const Document brief = summary(Findings(run));
  EXPECT_LT(std::ranges::count(to_markdown(brief), '\n'), 25);
}

TEST(Conclusion, BoardsWithConstraints) {
  auto run = made_up_run({"a", "b"}, {10, 11, 12}, 8, growing({1, 3}));
  for (Case& each : run.header.plan.cases) each.instance = std::to_string(each.problem.n);
  EXPECT_EQ(conclusion_of(run),
            "a solves 3 of 3 boards, and is fastest on 3. It is fastest in total. The runner-up, "
            "b, is 3.0× slower in total (±0.0%).");
  run.records[4].outcome = Outcome{Status::kTimeout};
  EXPECT_EQ(conclusion_of(run),
            "b solves 3 of 3 boards, and is fastest on 1. The runner-up, a, solves 2.");
}

TEST(Conclusion, LeavesOutStartUpAndTinyBoards) {
  auto run = made_up_run({"c", "java"}, {4, 8, 10}, 8, [](auto solver, auto n, auto) {
    return taking((solver == 0 ? 1e6 : 4e7) * (n == 8 ? 3 : 1));
  });
  for (Case& each : run.header.plan.cases) each.is_command = true;
  EXPECT_THAT(conclusion_of(run), HasSubstr("mostly start-up"));
  EXPECT_THAT(markdown_of(run), HasSubstr("40.0 ms‡"));
  EXPECT_THAT(conclusion_of(made_up_run({"a", "b"}, {8, 9}, 8, growing({1, 3}))),
              HasSubstr("small boards"));
}

TEST(Conclusion, NoiseThatCannotOverturnItGetsNoWarning) {
  const auto warnings = [](double lead) {
    const auto run = made_up_run({"a", "b"}, {10}, 8, [=](auto solver, auto, auto round) {
      return taking(1e6 * (solver == 0 ? 1 : lead * (round % 2 == 0 ? 0.8 : 1.2)));
    });
    return warnings_of(Findings(run));
  };
  EXPECT_THAT(warnings(10), IsEmpty());
  EXPECT_THAT(warnings(1.1), mentions_text("Noise left"));
}

TEST(Reasons, SplitAGainIntoFewerAndCheaperNodes) {
  auto run = made_up_run({"base", "same", "pruned"}, {10}, 8, growing({1, 20, 0.5}));
  for (std::size_t index = 0; index < 3; ++index)
    run.records[index].outcome->nodes = index == 2 ? 1000 : 10'000;
  EXPECT_THAT(
      reasons_of(Findings(run).grids[0]),
      testing::ElementsAre(
          "pruned visits 10× fewer nodes (queens placed) than base, but each is 5.0× slower.",
          HasSubstr("base and same search the same tree of 10,000 nodes")));
}

TEST(Reasons, ExplainAWinnerThatCountsNoNodes) {
  auto run = made_up_run({"base", "clever"}, {10, 11, 12}, 8, [](auto solver, auto n, auto) {
    return taking(std::pow(solver == 0 ? 6 : 3, n));
  });
  run.header.plan.solvers = {{{"Meets in the middle"}, "clever"}};
  EXPECT_THAT(reasons_of(Findings(run).grids[0]),
              testing::ElementsAre("The method of clever: Meets in the middle. Its lead over base "
                                   "grows with N, by 2.0× a step on average (±0.0%)."));
}

TEST(Opening, SaysWhatWasCheckedAndNeverMore) {
  auto run = made_up_run({"a", "b"}, {10, 11}, 2, growing({1, 2}));
  const auto opening = [&] { return what_was_checked(Findings(run)).text; };
  EXPECT_EQ(
      opening(),
      "Every answer was right: qbench checked 4 cases of 2 solvers, counting at N = 10 to 11.");
  run.records[3].outcome = Outcome{Status::kTimeout};
  EXPECT_THAT(opening(), testing::EndsWith("; 1 more case gave no answer (1 timeout)."));
  run.records[2].outcome->status = Status::kUnverified;
  EXPECT_THAT(opening(), testing::StartsWith("No answer was found wrong: qbench checked 2 cases"));
  run.records[0].outcome = Outcome{Status::kWrong};
  EXPECT_THAT(opening(), testing::StartsWith("a failed 1 case;"));
  for (CaseRecord& record : run.records) record.outcome.reset();
  EXPECT_EQ(opening(), "No answer could be checked.");
}

}  // namespace
}  // namespace qb

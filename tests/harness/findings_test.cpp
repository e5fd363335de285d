#include <array>
#include <cmath>

#include "analysis/too_quick.hpp"
#include "harness/made_up_run.hpp"
#include "report/reports.hpp"
#include "report/tables.hpp"

namespace qb {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

qb::Run steady_run() {
  return made_up_run({"a"}, {8}, 8, [](auto...) { return taking(1000); });
}

TEST(Warnings, AreAbsentFromASteadyRun) {
  EXPECT_THAT(warnings_of(Findings(steady_run())), IsEmpty());
}

TEST(Warnings, NameAnUnoptimisedBuild) {
  auto run = steady_run();
  run.header.build.optimised = false;
  EXPECT_THAT(warnings_of(Findings(run)), mentions_text("unoptimised"));
  EXPECT_THAT(markdown_of(run), HasSubstr("unoptimised"));
}

TEST(Warnings, NameABusyMachine) {
  auto run = steady_run();
  for (Sample& sample : run.records[0].samples) sample.other_load = 0.5;
  EXPECT_THAT(warnings_of(Findings(run)), mentions_text("busy"));
}

TEST(Warnings, NameANoisyCase) {
  auto run = steady_run();
  for (Sample& sample : run.records[0].samples) sample.wall_ns *= static_cast<double>(sample.round);
  EXPECT_THAT(warnings_of(Findings(run)), mentions_text("Noise left"));
}

TEST(Ranks, FollowPairsAndNotMedians) {
  const std::array<std::array<double, 9>, 2> times{
      {{11, 11, 11, 11, 20, 100, 100, 100, 100}, {10, 10, 10, 10, 30, 90, 90, 90, 90}}};
  const auto run = made_up_run({"a", "b"}, {10}, 9, [&](auto solver, auto, auto round) {
    return taking(1e6 * times[solver][round]);
  });
  const Findings findings(run);
  const std::vector<GridCell>& cells = findings.grids[0].rows[0].cells;
  EXPECT_LT(cells[0].pool->seconds(), cells[1].pool->seconds());
  EXPECT_FALSE(cells[0].lead);
  EXPECT_EQ(cells[1].lead, Relation::kFaster);
}

TEST(Ranks, ShareTheLeadWhenWinsGoRoundInACircle) {
  const auto run = made_up_run({"a", "b", "c"}, {10}, 90, [](auto solver, auto, auto round) {
    return taking(1e6 + 1e4 * static_cast<double>((solver + round) % 3));
  });
  EXPECT_THAT(markdown_of(run), HasSubstr("It is unclear which of"));
}

TEST(Ranks, DoNotHideASureLossBehindANoisyLeader) {
  const auto run = made_up_run({"a", "b", "noisy"}, {10}, 6, [](auto solver, auto, auto round) {
    return taking(std::array{9e6, 2e6, round == 0 ? 1e8 : 1e6}.at(solver));
  });
  EXPECT_THAT(markdown_of(run), HasSubstr("It is unclear which of noisy and b is fastest"));
  EXPECT_THAT(markdown_of(run), HasSubstr("| slower than b |"));
}

TEST(Ratios, WithAWideIntervalOrWithoutOneAreNoTie) {
  const auto relation = [](double even, double odd, std::size_t rounds) {
    const auto run = made_up_run({"a", "b"}, {10}, rounds, [&](auto solver, auto, auto round) {
      return taking(solver == 0 ? 1 : round % 2 == 0 ? even : odd);
    });
    return compare_times(Observations(run.records[1].samples), Observations(run.records[0].samples))
        .relation;
  };
  EXPECT_EQ(relation(0.9, 1.1, 6), Relation::kTied);
  EXPECT_EQ(relation(0.1, 10, 6), Relation::kUnclear);
  EXPECT_EQ(relation(1.1, 10, 6), Relation::kSlower);
  EXPECT_EQ(relation(1.1, 10, 5), Relation::kUnclear);
  EXPECT_EQ(relation(2.1, 10, 5), Relation::kSlower);
  EXPECT_EQ(relation(0.1, 0.4, 5), Relation::kFaster);
}

TEST(Caching, IsNotInferredFromAFirstCallThatWaitedForACore) {
  const auto caches = [](double first_cpu_ns) {
    const Sample sample{.wall_ns = 50, .first_call_ns = 5e6, .first_call_cpu_ns = first_cpu_ns};
    return is_too_quick({&sample, 1});
  };
  EXPECT_FALSE(caches(1e4));
  EXPECT_TRUE(caches(5e6));
  EXPECT_TRUE(caches(0));  // not recorded
}

TEST(Caching, IsMarkedWhereverTheTimeStands) {
  auto run = made_up_run({"a", "b"}, {4}, 20, caching(1), {.max_ratio = 1e6});
  for (Case& each : run.header.plan.cases) each.instance = "board";
  const Findings findings(run);
  EXPECT_TRUE(findings.results[0].is_ranked());
  EXPECT_FALSE(findings.results[1].is_ranked());
  EXPECT_THAT(findings.failures, IsEmpty());
  EXPECT_THAT(markdown_of(run), HasSubstr("| b | 1/1 | 0 | remembered | remembered |"));
  EXPECT_THAT(markdown_of(run), HasSubstr("cannot tell (remembered)"));
  EXPECT_EQ(findings.exit_code(), 125);
  EXPECT_THAT(csv_report({findings, {}}), HasSubstr("remembered: "));
}

TEST(Caching, InTheBaselineLeavesNoSpeedUp) {
  const auto run = made_up_run({"a", "b"}, {4}, 20, caching(0), {.max_ratio = 1e6});
  const Findings findings(run);
  EXPECT_FALSE(findings.grids[0].rows[0].cells[1].ratio);
  EXPECT_THAT(warnings_of(findings), mentions_text("No speed-ups"));
  EXPECT_THAT(markdown_of(run), HasSubstr("cannot tell (baseline remembered)"));
}

TEST(LookupTables, ShowAsAFlatTime) {
  const auto warnings = [](const std::vector<std::uint32_t>& sizes, double start_up, double work) {
    auto run = made_up_run({"a"}, sizes, 1, [&](auto, auto n, auto) {
      return taking(start_up + work * std::pow(5, n));
    });
    for (Case& each : run.header.plan.cases) each.is_command = start_up > 0;
    return warnings_of(Findings(run));
  };
  const std::vector<std::uint32_t> sizes{1, 2, 3, 4, 5, 13, 14, 17};
  EXPECT_THAT(warnings(sizes, 1e7, 0), mentions_text("quicker than any search"));
  EXPECT_THAT(warnings({4, 9}, 0, 1e-5), mentions_text("quicker than any search"));
  EXPECT_THAT(warnings(sizes, 1e7, 1), IsEmpty());
  EXPECT_THAT(warnings({1, 2, 3, 6, 8, 13}, 0, 0.1), IsEmpty());
}

TEST(LookupTables, AreNotSeenInTheBestMethodOnAFarFasterMachine) {
  // Those of color-join with AVX-512.
  const std::vector<TimeAt> measured{{8, 44e-6},    {13, 0.86e-3}, {14, 1.4e-3}, {15, 5.3e-3},
                                     {16, 13.5e-3}, {17, 65e-3},   {18, 0.21},   {20, 5.7},
                                     {21, 34},      {22, 124}};
  for (const double speed_up : {1, 2, 4, 6}) {
    for (const double start_up : {0.0, 5e-4, 2e-3, 0.01, 0.04, 0.2, 1.0}) {
      std::vector<TimeAt> times = measured;
      for (TimeAt& each : times) each.seconds = start_up + each.seconds / speed_up;
      EXPECT_FALSE(is_too_quick(times, start_up > 0)) << speed_up << " " << start_up;
    }
  }
}

TEST(GrowthTable, EstimatesOnlyWhatWasNotTried) {
  auto run =
      made_up_run({"a", "b"}, {13, 14, 15, 16}, 2,
                  [](auto, auto n, auto) { return taking(std::pow(10, n - 7)); }, {.timeout = 0.5});
  run.records.back().outcome = Outcome{.status = Status::kTimeout};
  EXPECT_THAT(markdown_of(run), HasSubstr("| a | about 10.0 s at N = 17 |"));
  EXPECT_THAT(markdown_of(run), testing::Not(HasSubstr("| b | about")));
}

TEST(Gates, ThatCannotTellDoAsTheyAreTold) {
  const auto exit_code = [](std::optional<Undecided> undecided) {
    const auto run = made_up_run({"old", "new"}, {7}, 400,
                                 [](auto solver, auto, auto round) {
                                   return taking(solver == 0 ? 1000 : round % 2 == 0 ? 1000 : 1020);
                                 },
                                 {.max_ratio = 1.01, .undecided = undecided});
    return Findings(run).exit_code();
  };
  EXPECT_EQ(exit_code(Undecided::kPass), 0);
  EXPECT_EQ(exit_code(Undecided::kFail), 1);
  EXPECT_EQ(exit_code(std::nullopt), 125);
  EXPECT_EQ(ratio_cell({1.01004, Interval{0.9, 1.2}}, 1.01).text, "1.010040 (0.900–1.200)");
}

TEST(Scores, LeaveOutSkippedAndUnsupportedCases) {
  auto run = made_up_run({"a"}, {4, 5, 6, 7}, 1, [](auto...) { return taking(1); });
  run.records[1].outcome = Outcome{.status = Status::kWrong};
  run.records[2].outcome = Outcome{.status = Status::kUnsupported};
  run.records[3].outcome = Outcome{.status = Status::kSkipped};
  const std::vector<Result> results = results_of(run);
  const Score score = scores_of(results).at(0);
  EXPECT_THAT(markdown_of(run), HasSubstr("| a | 1/2 (1 skipped, 1 unsupported) |"));
  EXPECT_EQ(score.first_failure, &results[1]);
}

}  // namespace

}  // namespace qb

// The stopping rules, the climb and the gate, on a clock that the test controls.

#include <gmock/gmock.h>

#include <cmath>

#include "analysis/excerpt.hpp"
#include "analysis/findings.hpp"
#include "harness/fake_executor.hpp"

namespace qb {
namespace {

FakeSolver steady(const std::string& name, double seconds) {
  return {name, [=](const Problem&) { return seconds; }};
}

// Its calls take the two times in turns.
FakeSolver wavering(const std::string& name, double first, double second) {
  return {name,
          [=, calls = 0](const Problem&) mutable { return calls++ % 2 == 0 ? first : second; }};
}

// It takes this long at N = 10, and five times as long for each further N.
FakeSolver searching(const std::string& name, double seconds) {
  return {name, [=](const Problem& problem) { return seconds * std::pow(5, problem.n - 10.0); }};
}

std::string statuses_in(const qb::Run& run) {
  return join(
      names_in(run.records, [](const CaseRecord& each) { return name_of(each.outcome->status); }),
      " ");
}

std::size_t samples_of(const FakeSolver& solver, const std::string& settings) {
  return FakeExecutor({solver})
      .run_benchmark("solvers: all, n: 10, " + settings)
      .records[0]
      .samples.size();
}

TEST(Stopping, AtThePrecisionTheBudgetOrTheRepetitions) {
  EXPECT_EQ(samples_of(steady("a", 0.01), ""), 20U);
  EXPECT_EQ(samples_of(wavering("a", 0.125, 0.375), "budget: 10s"), 40U);
  EXPECT_EQ(samples_of(steady("a", 3), "budget: 1s"), 1U);
  EXPECT_EQ(samples_of(steady("a", 3), "budget: 1s, repetitions: 4"), 4U);
}

TEST(Stopping, FocusGivesEveryoneAMarginOnTheLeaderboard) {
  const auto run = FakeExecutor({searching("a", 0.001), searching("b", 0.01)})
                       .run_benchmark("solvers: all, n: 10..20, slow: 0.1s, budget: 0, focus: 1ms");
  const Findings findings(run);
  EXPECT_EQ(findings.grids[0].shared_row->board->problem.n, 12U);
  EXPECT_NEAR(findings.grids[0].leaderboard[1].behind->interval.value().low, 10, 1e-6);
  EXPECT_EQ(without_unreached_sizes(run).header.plan.cases.back().problem.n, 13U);
}

TEST(Climb, EndsOnceASolverIsSlow) {
  EXPECT_EQ(
      statuses_in(
          FakeExecutor({searching("a", 0.01)}).run_benchmark("solvers: a, n: 10..14, slow: 0.1s")),
      "ok ok ok skipped skipped");
}

TEST(Climb, EndsAtALimit) {
  EXPECT_EQ(statuses_in(FakeExecutor({searching("a", 0.01)})
                            .run_benchmark("solvers: a, n: 10..14, timeout: 0.1s")),
            "ok ok timeout skipped skipped");
}

TEST(Climb, IsNotEndedByAStartUpThatVariesByMoreThanSlow) {
  const auto seconds = [](const Problem& problem) {
    return problem.n == 10 ? 90 : problem.n > 6 ? 0.3 : 0.2;
  };
  EXPECT_EQ(statuses_in(FakeExecutor({{"a", seconds, true}})
                            .run_benchmark(
                                "solvers: a, n: 4..11, slow: 1ms, repetitions: 1, timeout: 1.5s")),
            "ok ok ok ok ok ok timeout skipped");
}

TEST(Climb, GoesOnAfterAHangWhereThereIsNoSolution) {
  const auto seconds = [](const Problem& problem) {
    return problem.n == 2 || problem.n == 3 ? 99 : 0.01;
  };
  EXPECT_EQ(statuses_in(FakeExecutor({{"a", seconds}}).run_benchmark("solvers: a, n: 1..5")),
            "ok timeout timeout ok ok");
}

TEST(Climb, StopsAtAFailureOnlyIfTheProcedureSaysSo) {
  FakeExecutor executor({{"a", [](const Problem& problem) {
                            return problem.n == 10 ? FakeSolver::kCrashes : 0.01;
                          }}});
  EXPECT_EQ(statuses_in(executor.run_benchmark("solvers: a, n: 9..11")), "ok crashed ok");
  EXPECT_EQ(
      statuses_in(executor.run_benchmark("solvers: a, n: 9..11", {.stops_at_a_failure = true})),
      "ok crashed skipped");
}

int exit_code_of_a_gate(const FakeSolver& solver, const std::string& more = "") {
  const auto run =
      FakeExecutor({steady("old", 1), solver})
          .run_benchmark("solvers: all, n: 10, max_ratio: 1.05, repetitions: 1, " + more);
  return Findings(run).exit_code();
}

TEST(GatedRun, SamplesUntilItHasAVerdict) {
  EXPECT_EQ(exit_code_of_a_gate(wavering("new", 0.9, 1.04)), kSuccess);
  EXPECT_EQ(exit_code_of_a_gate(wavering("new", 1.06, 1.2)), kFailure);
  EXPECT_EQ(exit_code_of_a_gate(wavering("new", 0.9, 1.2)), kUndecided);
  EXPECT_EQ(exit_code_of_a_gate(wavering("new", 0.9, 1.2), "undecided: fail"), kFailure);
  EXPECT_EQ(exit_code_of_a_gate(steady("new", 99)), kFailure);
}

}  // namespace
}  // namespace qb

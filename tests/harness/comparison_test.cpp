#include "analysis/comparison.hpp"

#include <cmath>

#include "harness/made_up_run.hpp"

namespace qb {
namespace {

using Verdict = Change::Verdict;

Run run_of(const Sample& sample, std::size_t rounds = 20) {
  return made_up_run({"a"}, {7}, rounds, [&](auto...) { return sample; });
}

Verdict verdict(const Run& before, const Run& after) {
  return Comparison(before, after, {}).changes.back().verdict;
}

TEST(Comparison, NeedsNoIntervalForAHugeSlowdown) {
  EXPECT_EQ(verdict(run_of(taking(1e6), 1), run_of(taking(1e7), 1)), Verdict::kCannotTell);
  EXPECT_EQ(verdict(run_of(taking(1e6), 1), run_of(taking(1e9), 1)), Verdict::kSlower);
}

TEST(Comparison, WarnsOfAnotherMachine) {
  auto before = run_of(taking(1));
  before.header.machine.cpu = "Abacus";
  EXPECT_THAT(warnings_of(Comparison(before, run_of(taking(1)), {})),
              mentions_text("machines differ: Abacus"));
}

TEST(Comparison, DoesNotTakeWaitingForACoreForASlowdown) {
  const auto before = run_of(taking(1));
  const auto after = [](double cpu_ns, double load) {
    return run_of({.wall_ns = 3, .cpu_ns = cpu_ns, .calibration_ns = 1, .other_load = load});
  };
  EXPECT_EQ(verdict(before, after(1, 0.7)), Verdict::kCannotTell);
  EXPECT_THAT(warnings_of(Comparison(before, after(1, 0.7), {})),
              mentions_text("In the new run: The machine was busy"));
  EXPECT_EQ(verdict(before, after(3, 0.7)), Verdict::kSlower);
  EXPECT_EQ(verdict(before, after(1, 0)), Verdict::kSlower);
}

TEST(Comparison, DoesNotBlameACheckedAnswerForAnUncheckedOne) {
  auto before = run_of(taking(1));
  before.records[0].outcome = Outcome{Status::kUnverified, {AnswerKind::kCount, 7}};
  EXPECT_EQ(verdict(before, run_of(taking(1))), Verdict::kFixed);
}

TEST(Comparison, NeverCallsACachedTimeFaster) {
  EXPECT_EQ(
      verdict(made_up_run({"a"}, {7}, 20, caching(1)), made_up_run({"a"}, {7}, 20, caching(0))),
      Verdict::kCannotTell);
}

TEST(Comparison, AllowsForHowStronglyASolverFeelsDrift) {
  const auto after_drift = [](double power, const std::vector<double>& loads, double work) {
    return verdict(run_of(taking(1)), made_up_run({"a"}, {7}, 20, [&](auto, auto, auto round) {
                     const double load = loads[round % loads.size()];
                     return Sample{.wall_ns = work * std::pow(load, power), .calibration_ns = load};
                   }));
  };
  EXPECT_EQ(after_drift(1, {1.4}, 1), Verdict::kCannotTell);
  EXPECT_EQ(after_drift(2.5, {1.4}, 1), Verdict::kCannotTell);
  EXPECT_EQ(after_drift(1, {0.7}, 1), Verdict::kCannotTell);
  EXPECT_EQ(after_drift(2.4, {1}, 1), Verdict::kSame);
  EXPECT_EQ(after_drift(2.4, {1.05}, 1.25), Verdict::kSlower);
}

TEST(Comparison, DecidesOnInstructionsWhereBothRunsHaveThem) {
  const auto counted = [](double wall_ns, std::uint64_t instructions) {
    auto run = run_of(taking(wall_ns));
    run.records[0].outcome->counted = InstructionCount{instructions};
    return run;
  };
  EXPECT_EQ(verdict(counted(1, 100), counted(9, 104)), Verdict::kSame);
  EXPECT_EQ(verdict(counted(9, 100), counted(1, 106)), Verdict::kSlower);
  EXPECT_EQ(verdict(run_of(taking(9)), counted(1, 106)), Verdict::kFaster);
  EXPECT_THAT(warnings_of(Comparison(run_of(taking(9)), counted(1, 106), {})),
              mentions_text("compared on time"));
}

}  // namespace
}  // namespace qb

// No reported difference comes from the seed, from noise or from the number of comparisons.

#include <cmath>
#include <random>

#include "analysis/timeline.hpp"
#include "harness/fake_executor.hpp"
#include "harness/made_up_run.hpp"
#include "report/sections.hpp"

namespace qb {
namespace {

using testing::HasSubstr;

// Its time is exponentially distributed over the seeds, as that of a search with restarts is.
FakeSolver lucky(const std::string& name, std::uint64_t salt, double work = 1) {
  const auto seconds = [=](const Problem& problem) {
    std::mt19937_64 random(problem.seed + 1'000'003 * salt);
    return work * std::exponential_distribution(100.0)(random) + 1e-4;
  };
  return {.name = name, .seconds = seconds, .is_randomised = true};
}

FakeSolver failing_with(const std::string& name, bool (*fails)(std::uint64_t seed),
                        double failure = 99) {
  return {.name = name,
          .seconds = [=](const Problem& problem) { return fails(problem.seed) ? failure : 0.01; },
          .is_randomised = true};
}

bool has_a_loser(const qb::Run& run) {
  const Findings findings(run);
  return std::ranges::any_of(findings.grids[0].rows, [](const GridRow& row) {
    return leaders_of(row.ranking).size() < row.cells.size();
  });
}

int losses_among(int trials, const std::string& keys,
                 const std::function<std::vector<FakeSolver>(std::uint64_t trial)>& solvers) {
  int losses = 0;
  for (std::uint64_t trial = 1; std::cmp_less_equal(trial, trials); ++trial)
    losses +=
        has_a_loser(FakeExecutor(solvers(trial)).run_benchmark("solvers: all, " + keys, {}, trial))
            ? 1
            : 0;
  return losses;
}

TEST(Seeds, MakeNoWinner) {
  const auto salts = [](std::uint64_t trial) {
    return std::vector{lucky("a", 4 * trial), lucky("b", 4 * trial + 1), lucky("c", 4 * trial + 2),
                       lucky("d", 4 * trial + 3)};
  };
  for (const char* keys : {"budget: 0.3s", "seeds: 1..10, repetitions: 2", "seeds: 1..3",
                           "repetitions: 1", "repetitions: 6"})
    EXPECT_LE(losses_among(40, fmt::format("n: 10, {}", keys), salts), 3) << keys;
}

TEST(Seeds, DoNotHideFourTimesTheWork) {
  EXPECT_GE(losses_among(40, "n: 10",
                         [](std::uint64_t trial) {
                           return std::vector{lucky("a", 2 * trial), lucky("b", 2 * trial + 1, 4)};
                         }),
            36);
}

TEST(Seeds, AreDrawnInOrderAndJournalled) {
  const auto run =
      FakeExecutor({lucky("a", 0)}).run_benchmark("solvers: a, n: 10..11, repetitions: 3");
  for (const CaseRecord& record : run.records)
    EXPECT_EQ(
        names_in(record.samples, [](const Sample& each) { return std::to_string(*each.seed); }),
        (std::vector<std::string>{"1", "2", "3"}));
}

TEST(Seeds, ThatFailStandBesideTheTime) {
  FakeExecutor executor({failing_with("a", [](std::uint64_t seed) { return seed % 5 == 3; })});
  for (const std::string keys : {"repetitions: 10", "seeds: 1..10"}) {
    const auto run = executor.run_benchmark("solvers: a, n: 10, " + keys);
    EXPECT_THAT(to_text(summary(Findings(run))), HasSubstr("10.0 ms (8/10 seeds)"));
    EXPECT_EQ(Findings(run).exit_code(), kSuccess);
    EXPECT_EQ(Findings(executor.run_benchmark("solvers: a, n: 10, fail_on: timeout, " + keys))
                  .exit_code(),
              kFailure);
  }
}

TEST(Seeds, ThatMostlyFailLeaveNoTime) {
  const auto run = FakeExecutor({failing_with("a", [](std::uint64_t seed) {
                     return seed % 3 != 1;
                   })}).run_benchmark("solvers: a, n: 10, repetitions: 9");
  EXPECT_EQ(run.records[0].outcome->status, Status::kTimeout);
  EXPECT_THAT(run.records[0].outcome->message, HasSubstr("6 of 9 seeds failed, first with seed 2"));
}

TEST(Seeds, ThatCrashAreNamed) {
  const auto run =
      FakeExecutor({failing_with(
                       "a", [](std::uint64_t seed) { return seed == 4; }, FakeSolver::kCrashes)})
          .run_benchmark("solvers: a, n: 10");
  EXPECT_THAT(to_text(summary(Findings(run))), HasSubstr("with seed 4: it crashed"));
}

TEST(Seeds, DecideAGateTogether) {
  const auto exit_code = [](const FakeSolver& solver, const std::string& keys) {
    return Findings(
               FakeExecutor({lucky("old", 0), solver})
                   .run_benchmark("solvers: all, n: 10, max_ratio: 1.05, repetitions: 1" + keys))
        .exit_code();
  };
  for (const char* keys : {"", ", seeds: 1..10"}) {
    EXPECT_EQ(exit_code(lucky("new", 0), keys), kSuccess);
    EXPECT_EQ(exit_code(lucky("new", 0, 1.5), keys), kFailure);
    EXPECT_NE(exit_code(lucky("new", 1), keys), kFailure);
    EXPECT_EQ(exit_code(failing_with("new", [](std::uint64_t seed) { return seed == 2; }), keys),
              kFailure);
  }
  EXPECT_EQ(exit_code(lucky("new", 0), ", seeds: 1..3"), kUndecided);
}

TEST(Seeds, DecideAComparisonAndAHistoryTogether) {
  using enum Change::Verdict;
  for (const std::string keys : {"repetitions: 20", "seeds: 1..20, repetitions: 1"}) {
    const auto run_of = [&](const FakeSolver& solver) {
      return FakeExecutor({solver}).run_benchmark("solvers: a, n: 10, " + keys);
    };
    const auto verdict = [&](const FakeSolver& before, const FakeSolver& after) {
      const std::array runs{run_of(before), run_of(after)};
      const Comparison comparison(runs[0], runs[1], {});
      EXPECT_EQ(comparison.changes.size(), 1U);
      EXPECT_EQ(Timeline(runs, {}).cases.at(0).at(1).change != nullptr,
                comparison.changes[0].fails());
      return comparison.changes[0].verdict;
    };
    const FakeSolver sound = failing_with("a", [](std::uint64_t) { return false; });
    EXPECT_EQ(verdict(lucky("a", 0), lucky("a", 0)), kSame);
    EXPECT_EQ(verdict(lucky("a", 0), lucky("a", 1)), kCannotTell);
    EXPECT_EQ(verdict(lucky("a", 0), lucky("a", 0, 1.5)), kSlower);
    EXPECT_EQ(verdict(sound, failing_with("a", [](std::uint64_t seed) { return seed == 2; })),
              kCannotTell);
    EXPECT_EQ(verdict(sound, failing_with("a", [](std::uint64_t seed) { return seed > 11; })),
              kBroken);
  }
}

// Solvers that take `factors` times as long as each other, with noise of 3%.
std::vector<FakeSolver> noisy(std::uint64_t seed, const std::vector<double>& factors) {
  const auto random = std::make_shared<std::mt19937_64>(seed);
  std::vector<FakeSolver> solvers;
  solvers.reserve(factors.size());
  for (const double factor : factors)
    solvers.push_back({fmt::format("s{}", solvers.size()), [=](const Problem&) {
                         return 0.01 * factor * std::lognormal_distribution(0.0, 0.03)(*random);
                       }});
  return solvers;
}

TEST(Rankings, HoldTheirErrorRateAsAWhole) {
  const auto eight_copies = [](std::uint64_t trial) {
    return noisy(trial, std::vector<double>(8, 1));
  };
  EXPECT_LE(losses_among(40, "n: 10, repetitions: 40", eight_copies), 3);
  EXPECT_LE(losses_among(40, "n: 10..14, repetitions: 20", eight_copies), 3);
  EXPECT_GE(losses_among(40, "n: 10, repetitions: 200",
                         [](std::uint64_t trial) { return noisy(trial, {1, 1.02}); }),
            36);
}

TEST(Rankings, GetTheSamplesThatACloseLeadNeeds) {
  const auto run = FakeExecutor(noisy(1, {1, 1.3, 9}))
                       .run_benchmark("solvers: all, n: 10..14, budget: 0, focus: 0");
  EXPECT_THAT(conclusion_of(Findings(run).grids[0]), HasSubstr("s0 is fastest"));
}

TEST(Tables, TellOneStory) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const auto run = made_up_run({"a", "b", "c", "d"}, {10}, 3 + random() % 12, [&](auto...) {
      return taking(1e6 * std::lognormal_distribution(0.0, 0.5)(random));
    });
    const Ranking ranking = Findings(run).grids[0].leaderboard;
    EXPECT_TRUE(std::ranges::is_sorted(ranking, {}, &Place::seconds));
    for (const Place& each : ranking)
      EXPECT_NEAR(each.seconds / ranking[0].seconds, each.behind->value, 1e-9);
    EXPECT_THAT(markdown_of(run), testing::Not(testing::ContainsRegex("±([5-9][0-9]|[0-9]{3})%")));
  }
}

TEST(Tables, OfAComparisonShowTheCorrectedTime) {
  const auto run_of = [](double ns, double load) {
    return made_up_run({"a"}, {10}, 20,
                       [=](auto...) { return Sample{.wall_ns = ns, .calibration_ns = load}; });
  };
  EXPECT_THAT(
      to_markdown(comparison_document(Comparison(run_of(1e6, 1), run_of(1.8e6, 2), {}), 0.05)),
      testing::AllOf(HasSubstr("| 1.00 ms | 900 µs | 0.900"), HasSubstr("measured 1.80 ms")));
}

TEST(StatedGrowth, NeedsAnIdleMachineRepeatedSamplesAndNoSizeThatRefutesIt) {
  const auto growth_after = [](std::size_t rounds, const std::function<void(qb::Run&)>& change) {
    auto run = made_up_run({"a"}, {10, 11, 12, 13}, rounds,
                           [](auto, auto n, auto) { return taking(std::pow(4, n)); });
    change(run);
    return Findings(run).grids[0].series[0].growth;
  };
  EXPECT_EQ(growth_after(2, [](qb::Run&) {}).value().next_n, 14);
  EXPECT_FALSE(growth_after(1, [](qb::Run&) {}));
  EXPECT_FALSE(
      growth_after(2, [](qb::Run& run) { run.records[3].outcome->status = Status::kTimeout; }));
  EXPECT_FALSE(growth_after(2, [](qb::Run& run) { run.header.plan.solvers = {{{}, "a", {}, 13}}; })
                   .value()
                   .next_n);
  EXPECT_FALSE(growth_after(2, [](qb::Run& run) {
    for (CaseRecord& record : run.records) {
      for (Sample& sample : record.samples) sample.other_load = 0.5;
    }
  }));
}

}  // namespace
}  // namespace qb

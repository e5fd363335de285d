#include <array>

#include "exec/plugin.hpp"
#include "queens/references.hpp"
#include "solvers/calling.hpp"

namespace qb {
namespace {

constexpr std::array kBacktrackers{"visited-2d", "column-array", "diagonal-arrays",
                                   "remaining-columns", "bitmask"};

TEST(EverySolver, CountsUpToTwelve) {
  for (const PluginSolver& solver : load_solvers("")) {
    for (std::uint32_t n = 1; solver.declared.abilities.counts && n <= 12; ++n) {
      EXPECT_EQ(count_with(solver, {.n = n}), reference_for(n)->total) << solver.declared.name << n;
    }
  }
}

TEST(EverySolver, FindsUpToTwelve) {
  for (const PluginSolver& solver : load_solvers("")) {
    if (!solver.declared.abilities.finds) continue;
    for (const std::uint32_t n : {1U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 11U, 12U}) {
      EXPECT_TRUE(solves(solver, n)) << solver.declared.name << n;
    }
    if (solver.declared.abilities.randomised) continue;  // a local search can only give up
    for (const std::uint32_t n : {2U, 3U}) {
      EXPECT_FALSE(find_with(solver, {Task::kFind, n})) << solver.declared.name << n;
    }
  }
}

TEST(Backtrackers, VisitThePublishedNumberOfNodes) {
  constexpr std::array<std::uint64_t, 12> kNodes{1,   2,    5,    16,    53,     152,
                                                 551, 2056, 8393, 35538, 166925, 856188};
  for (const char* name : kBacktrackers) {
    for (std::uint32_t n = 1; n <= kNodes.size(); ++n) {
      const Problem problem{.n = n};
      Call call(builtin(name), problem);
      call.count_nodes_too();
      EXPECT_EQ(call(nullptr).count, reference_for(n)->total);
      EXPECT_EQ(call.nodes(), kNodes[n - 1]) << name << n;
    }
  }
}

// With flags in place of counts, lifting one queen frees squares that another still attacks, and
// even a 4 x 4 board gets solutions that are none.
TEST(Visited2d, KeepsASquareAttackedWhileAnyQueenAttacksIt) {
  EXPECT_EQ(count_with(builtin("visited-2d"), {.n = 4}), 2U);
  EXPECT_EQ(find_with(builtin("visited-2d"), {Task::kFind, 8}),
            (std::vector<std::uint32_t>{0, 4, 7, 5, 2, 6, 1, 3}));
}

TEST(Constructive, SolvesEverySizeUpTo5000AndSixNearAMillion) {
  const PluginSolver solver = builtin("constructive");
  for (std::uint32_t n = 4; n <= 5000; ++n) ASSERT_TRUE(solves(solver, n)) << n;
  for (std::uint32_t n = 999'998; n <= 1'000'003; ++n) EXPECT_TRUE(solves(solver, n)) << n;
}

}  // namespace

}  // namespace qb

#include <gtest/gtest.h>

#include <bit>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "analysis/results.hpp"
#include "exec/plugin.hpp"
#include "queens/judge.hpp"
#include "solvers/calling.hpp"

namespace qb {
namespace {

std::uint64_t brute_force(std::uint32_t n, const Constraints& constraints) {
  std::vector<std::uint32_t> columns(n);
  std::iota(columns.begin(), columns.end(), 0U);
  std::uint64_t solutions = 0;
  do {
    std::uint32_t sums = 0;
    std::uint32_t differences = 0;
    for (std::uint32_t row = 0; row < n; ++row) {
      sums |= 1U << (row + columns[row]);
      differences |= 1U << (row + n - 1 - columns[row]);
    }
    if (std::popcount(sums) + std::popcount(differences) != static_cast<int>(2 * n)) continue;
    const auto holds_a_queen = [&](Square square) { return columns[square.row] == square.column; };
    const bool allowed =
        std::ranges::all_of(constraints.queens, holds_a_queen) &&
        std::ranges::none_of(constraints.blocks, holds_a_queen) &&
        std::ranges::none_of(constraints.sums,
                             [&](std::uint32_t sum) { return (sums >> sum & 1) != 0; }) &&
        std::ranges::none_of(constraints.differences,
                             [&](std::uint32_t each) { return (differences >> each & 1) != 0; });
    solutions += allowed ? 1 : 0;
  } while (std::ranges::next_permutation(columns).found);
  return solutions;
}

Constraints random_constraints(std::uint32_t n, std::mt19937& random) {
  const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
  const auto some = [&](std::uint32_t most, auto make) {
    std::set<decltype(make())> chosen;
    for (std::uint32_t count = below(2) * below(most + 1); count > 0; --count)
      chosen.insert(make());
    return std::vector(chosen.begin(), chosen.end());
  };
  const auto square = [&] { return Square{below(n), below(n)}; };
  const auto diagonal = [&] { return below(2 * n - 1); };
  return {some(2, square), some(2 * n, square), some(2, diagonal), some(2, diagonal)};
}

Problem problem_with(Task task, std::uint32_t n, const Constraints& constraints) {
  return {.task = task, .n = n, .constraints = std::make_shared<Constraints>(constraints)};
}

void expect_agreement(const PluginSolver& solver, std::uint32_t n, const Constraints& constraints,
                      std::uint64_t solutions) {
  SCOPED_TRACE(solver.declared.name);
  if (solver.declared.abilities.counts) {
    EXPECT_EQ(count_with(solver, problem_with(Task::kCount, n, constraints)), solutions);
  }
  if (!solver.declared.abilities.finds) return;
  const Problem problem = problem_with(Task::kFind, n, constraints);
  std::vector<std::uint32_t> columns(n, kUnsetColumn);
  Call call(solver, problem);
  const Call::Result result = call(columns.data());
  if (solver.declared.abilities.randomised && solutions == 0 && result.outcome == QBENCH_GAVE_UP)
    return;
  ASSERT_TRUE(Call::is_answer(result));
  EXPECT_EQ(judge(problem, {.solvable = solutions > 0}, call.answer_from(result, columns)).status,
            Status::kOk);
  EXPECT_EQ(result.outcome == QBENCH_ANSWERED, solutions > 0);
}

std::vector<PluginSolver> solvers_with_constraints() {
  std::vector<PluginSolver> solvers = load_solvers("");
  std::erase_if(solvers,
                [](const PluginSolver& each) { return !each.declared.abilities.takes_queens; });
  EXPECT_GE(solvers.size(), 3U);
  return solvers;
}

TEST(Constraints, EverySolverAgreesWithBruteForce) {
  std::mt19937 random(1);
  int solvable = 0;
  for (std::uint32_t trial = 0; trial < 400; ++trial) {
    const std::uint32_t n = 1 + trial % 8;
    const Constraints constraints = random_constraints(n, random);
    const std::uint64_t solutions = brute_force(n, constraints);
    solvable += solutions > 0 ? 1 : 0;
    for (const PluginSolver& solver : solvers_with_constraints())
      expect_agreement(solver, n, constraints, solutions);
  }
  EXPECT_GT(solvable, 100);
}

TEST(Constraints, EveryKernelOfColorJoinAgreesWithFewestOptions) {
  std::mt19937 random(3);
  std::map<std::string, int> solvable;  // by the kernels that this machine runs
  for (std::uint32_t trial = 0; trial < 240; ++trial) {
    const std::uint32_t n = 9 + trial % 12;
    Constraints constraints = random_constraints(n, random);
    if (n > 12) {
      // A part of a solution leaves some, and few enough for a search.
      const auto board = find_with(builtin("min-conflicts"), {Task::kFind, n, 1, trial}).value();
      constraints.queens.clear();
      for (std::uint32_t row = 0; row < n; ++row) {
        if (random() % n >= 11) constraints.queens.push_back({row, board[row]});
      }
    }
    Problem problem = problem_with(Task::kCount, n, constraints);
    problem.threads = 1 + trial % 5 / 2;
    const std::uint64_t solutions = count_with(builtin("fewest-options"), problem);
    for (const char* kernel : {"avx512", "avx2", "neon", "portable"}) {
      problem.parameters["kernel"] = kernel;
      const Call::Result result = Call(builtin("color-join"), problem)(nullptr);
      if (result.outcome == QBENCH_UNSUPPORTED) continue;
      EXPECT_EQ(result.count, solutions) << kernel << " in trial " << trial;
      solvable[kernel] += solutions > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(solvable["portable"], 120);
}

TEST(Constraints, TheSolutionsWithAndWithoutAQueenAddUpToTheTotal) {
  for (const std::uint32_t n : {14U, 15U}) {
    const Constraints corner{.queens = {{0, 0}}};
    const Constraints no_corner{.blocks = {{0, 0}}};
    EXPECT_EQ(count_with(builtin("color-join"), problem_with(Task::kCount, n, corner)) +
                  count_with(builtin("color-join"), problem_with(Task::kCount, n, no_corner)),
              expected_answer({.n = n}).count);
  }
}

TEST(Constraints, TheChoicesOfOneRowAddUpToTheTotal) {
  for (const char* name : {"fewest-options", "dancing-links"}) {
    for (std::uint32_t n = 1; n <= 11; ++n) {
      std::uint64_t total = 0;
      for (std::uint32_t column = 0; column < n; ++column)
        total += count_with(builtin(name), problem_with(Task::kCount, n, {{{n * 2 / 3, column}}}));
      EXPECT_EQ(total, expected_answer({.n = n}).count) << name << n;
    }
  }
}

TEST(Constraints, LargeBoardsWithFewOpenRows) {
  std::mt19937 random(2);
  for (const std::uint32_t n : {31U, 32U, 33U, 64U, 65U, 2500U}) {
    const auto board = find_with(builtin("min-conflicts"), {Task::kFind, n}).value();
    Constraints constraints;
    for (std::uint32_t row = 0; row < n; ++row) {
      if (random() % n >= 14) constraints.queens.push_back({row, board[row]});
    }
    const std::uint64_t solutions =
        count_with(builtin("dancing-links"), problem_with(Task::kCount, n, constraints));
    ASSERT_GT(solutions, 0U);
    for (const PluginSolver& solver : solvers_with_constraints()) {
      if (!solver.declared.abilities.randomised && n <= solver.declared.abilities.max_n)
        expect_agreement(solver, n, constraints, solutions);
    }
  }
}

TEST(MinConflicts, DependsOnItsSeedAlone) {
  const auto board = [](std::uint64_t seed) {
    return find_with(builtin("min-conflicts"), {.task = Task::kFind, .n = 500, .seed = seed});
  };
  EXPECT_EQ(board(1), board(1));
  EXPECT_NE(board(1), board(2));
  for (std::uint32_t n = 4; n < 200; ++n) EXPECT_TRUE(solves(builtin("min-conflicts"), n, n));
}

}  // namespace
}  // namespace qb

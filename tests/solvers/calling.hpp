// Calls a built-in solver through the C interface, as a worker would.
#pragma once

#include <gtest/gtest.h>

#include "analysis/results.hpp"
#include "exec/plugin.hpp"
#include "model/board.hpp"

namespace qb {

inline PluginSolver builtin(const std::string& name) { return load_solver({name}); }

inline std::uint64_t count_with(const PluginSolver& solver, const Problem& problem) {
  Call call(solver, problem);
  const Call::Result result = call(nullptr);
  EXPECT_TRUE(Call::is_answer(result)) << call.failure_from(result).message;
  return result.count;
}

// The board, or none if the solver says that there is none.
inline std::optional<std::vector<std::uint32_t>> find_with(const PluginSolver& solver,
                                                           const Problem& problem) {
  std::vector<std::uint32_t> columns(problem.n, kUnsetColumn);
  Call call(solver, problem);
  const Call::Result result = call(columns.data());
  EXPECT_TRUE(Call::is_answer(result)) << call.failure_from(result).message;
  return result.outcome == QBENCH_ANSWERED ? std::optional(columns) : std::nullopt;
}

inline bool solves(const PluginSolver& solver, std::uint32_t n, std::uint64_t seed = 1) {
  const auto board = find_with(solver, {.task = Task::kFind, .n = n, .seed = seed});
  return board && !find_conflict(*board);
}

}  // namespace qb

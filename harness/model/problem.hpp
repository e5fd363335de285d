#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/constraints.hpp"

namespace qb {

enum class Task { kCount, kFind };

constexpr std::uint32_t kLargestCountN = 28;
constexpr std::uint32_t kLargestN = 1'000'000'000;
constexpr std::uint32_t kMostThreads = 4096;

std::string name_of(Task task);
Task parse_task(std::string_view text);

// The largest empty board that the task takes.
std::uint32_t largest_n(Task task);

// Parameter values by name, as the user wrote them.
using Parameters = std::map<std::string, std::string>;

// "a=1 b=2"
std::string describe(const Parameters& parameters);

// Everything that one call of a solver is given.
struct Problem {
  Task task = Task::kCount;
  std::uint32_t n = 0;
  std::uint32_t threads = 1;
  std::uint64_t seed = 1;
  Parameters parameters = {};
  std::shared_ptr<const Constraints> constraints =
      {};  // null on an empty board; never in a journal
};

// As Baekjoon 30242 gives it: N, and then each row's column from 1, or 0 for an open row.
std::string placed_queens_text(const Problem& problem);

// What is known about a board before any solver under test has spoken.
struct Truth {
  std::optional<std::uint64_t> count = {};
  std::optional<bool> solvable = {};
  std::string source = {};  // who says so, unless it is certain; never in a journal
};

}  // namespace qb

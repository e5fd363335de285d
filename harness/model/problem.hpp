// What a solver is asked, and what it answers.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/convention.hpp"

namespace qb {

class Mapping;

// Rows and columns count from 0.
struct Square {
  std::uint32_t row = 0;
  std::uint32_t column = 0;

  auto operator<=>(const Square&) const = default;
};

// With rows and columns from 1, as in all text.
std::string describe(const Square& square);

// What a board has on it beforehand. Each list is in rising order, without repeats.
struct Constraints {
  std::vector<Square> queens = {};
  std::vector<Square> blocks = {};
  std::vector<std::uint32_t> sums = {};         // forbidden values of row + column
  std::vector<std::uint32_t> differences = {};  // forbidden values of row - column + n - 1

  bool has_diagonals() const { return !sums.empty() || !differences.empty(); }
  bool has_two_queens_in_a_row() const;
};

std::string to_bytes(const Constraints& constraints);
Constraints constraints_from(std::string_view bytes);

enum class Task { kCount, kFind, kEnumerate };
inline constexpr std::array kTasks{Task::kCount, Task::kFind, Task::kEnumerate};

// Up to here any method answers at once.
constexpr std::uint32_t kMaxEasyN = 8;
constexpr std::uint32_t kMaxCountN = 30;
// Past this, a count does not fit in the 64 bits of a plugin's answer, and only work units give it.
constexpr std::uint32_t kMaxPlainCountN = 28;
// To notice a repeated board, the checker keeps each in 64 bits.
constexpr std::uint32_t kMaxEnumerateN = 16;
constexpr std::uint32_t kMaxN = 1'000'000'000;
constexpr std::uint32_t kMaxThreads = 4096;

std::string name_of(Task task);
Task parse_task(std::string_view text);

// The largest empty board that the task takes.
std::uint32_t max_n_of(Task task);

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
  std::shared_ptr<const Constraints> constraints = {};  // null on an empty board; not in a journal
  std::optional<std::string> scheme = {};               // of work units
};

// As Baekjoon 30242 gives it: N, and then each row's column from 1, or 0 for an open row.
std::string placed_queens_text(const Problem& problem);

// What is known about a board without the solvers under test.
struct ExpectedAnswer {
  std::optional<std::uint64_t> count = {};
  std::optional<bool> solvable = {};
  std::string source = {};  // who says so, unless it is certain; never in a journal
};

enum class AnswerKind : std::uint32_t {
  kMissing,
  kCount,
  kSolution,
  kNoSolution,
  kText,    // what a program printed, before it is read
  kBoards,  // as text: a byte for each row of each board
};

// An answer without its board, as results keep it.
struct AnswerValue {
  AnswerKind kind = AnswerKind::kMissing;
  std::uint64_t count = 0;

  explicit operator bool() const { return kind != AnswerKind::kMissing; }
  auto operator<=>(const AnswerValue&) const = default;
};

// The count, "solution", "none", or "" for a missing answer.
std::string name_of(const AnswerValue& answer);
AnswerValue parse_answer(std::string_view text);

// What one call of a solver claimed. Nobody has checked it yet.
struct Answer {
  AnswerKind kind = AnswerKind::kCount;
  std::uint64_t count = 0;
  std::span<const std::uint32_t> columns = {};  // 0-based
  std::uint64_t call = 0;                       // how many calls came before it in its process
  std::string_view text = {};                   // what a program printed
  const Mapping* storage = nullptr;             // of the text, if that may be large
  const Convention* convention = nullptr;       // of the text; null for the strict form

  void for_each_piece(const std::function<void(std::string_view)>& visit) const;
};

// Boards are filled with this before a call, so that a row which the solver skips shows.
constexpr std::uint32_t kUnsetColumn = 0xFEFEFEFE;

}  // namespace qb

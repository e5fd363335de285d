// Finding a convention from a few small boards, and then judging every size by it.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "queens/judge.hpp"
#include "reader/board_scanner.hpp"
#include "reader/discovery.hpp"

namespace qb {
namespace {

using Board = std::vector<std::uint32_t>;
using Boards = std::vector<Board>;
using Printer = std::function<std::string(std::uint32_t n)>;
using Writer = std::function<std::string(const Board&)>;

void extend(std::uint32_t n, Board& board, Boards& found) {
  if (board.size() == n) return found.push_back(board);
  for (std::uint32_t column = 0; column < n; ++column) {
    bool is_free = true;
    for (std::size_t row = 0, distance = board.size(); is_free && distance > 0; ++row, --distance)
      is_free = board[row] != column && board[row] + distance != column &&
                column + distance != board[row];
    if (!is_free) continue;
    board.push_back(column);
    extend(n, board, found);
    board.pop_back();
  }
}

const Boards& solutions(std::uint32_t n) {
  static std::map<std::uint32_t, Boards> known;
  const auto [entry, is_new] = known.try_emplace(n);
  if (Board board; is_new) extend(n, board, entry->second);
  return entry->second;
}

Reading reading_of(const Printer& print, const ConventionChoice& choice = {}) {
  const auto call = [&](const ProbeCall& asked) {
    return CallReport{.text = print(asked.n), .has_exited = true, .read_standard_input = true};
  };
  return discover_convention(call, choice, 1).reading;
}

Status status_at(std::uint32_t n, const Reading& reading, const Printer& print) {
  if (reading.failure) return reading.failure->status;
  const Convention& convention = reading.convention;
  const bool only_finds = convention.output != Output::kCount &&
                          convention.output != Output::kBoards && !convention.has_total();
  const std::string text = print(n);
  return judge({only_finds ? Task::kFind : Task::kCount, n}, {},
               {.kind = AnswerKind::kText, .text = text, .convention = &convention})
      .status;
}

// "ok" if it is right up to N = 8, and else such as "wrong at 6".
std::string verdict_on(const Printer& print, const ConventionChoice& choice = {}) {
  const Reading reading = reading_of(print, choice);
  if (reading.failure) return name_of(reading.failure->status);
  for (std::uint32_t n = 1; n <= 8; ++n) {
    if (const Status status = status_at(n, reading, print); status != Status::kOk)
      return fmt::format("{} at {}", name_of(status), n);
  }
  return "ok";
}

// Each row by a format of its 0-based column, its 1-based column, its letter and its 1-based row.
Writer rows(const char* before, const char* row_format, const char* after) {
  return [=](const Board& board) {
    std::string text = before;
    for (std::size_t row = 0; row < board.size(); ++row)
      text += fmt::format(fmt::runtime(row_format), board[row], board[row] + 1,
                          static_cast<char>('a' + row), row + 1);
    return text + after;
  };
}

Writer grid(const char* queen, const char* empty, const char* before_row, const char* after_row) {
  return [=](const Board& board) {
    std::string text;
    for (const std::uint32_t column : board) {
      text += before_row;
      for (std::uint32_t each = 0; each < board.size(); ++each)
        text += each == column ? queen : empty;
      text += after_row;
    }
    return text + "\n";
  };
}

// `cell` gets a square's row and column, and whether it has a queen.
Writer drawing(const std::function<std::string(std::size_t, std::size_t, bool)>& cell,
               bool is_labelled = false) {
  return [=](const Board& board) {
    std::string text;
    for (std::size_t column = 0; is_labelled && column < board.size(); ++column)
      text += fmt::format(" {}{}", column + 1, column + 1 == board.size() ? "\n" : "");
    for (std::size_t row = 0; row < board.size(); ++row) {
      if (is_labelled) text += fmt::format("{} ", row + 1);
      for (std::size_t column = 0; column < board.size(); ++column)
        text += cell(row, column, board[row] == column);
      text += "\n";
    }
    return text + "\n";
  };
}

std::vector<Writer> notations() {
  const Writer numbered = drawing(
      [](auto row, auto, bool is_queen) { return fmt::format("{} ", is_queen ? row + 1 : 0); });
  return {
      rows("", "{1} ", "\n"),
      rows("", "{0} ", "\n"),
      rows("[", "{0}, ", "]\n"),
      rows("", "{1}\n", "\n"),
      rows("", "{2}{1} ", "\n"),
      rows("", "({3},{1}) ", "\n"),
      rows("", "Queen {3}: row {3}, column {1}\n", "\n"),
      grid("Q ", ". ", "", "\n"),
      grid("1 ", "0 ", "", "\n"),
      grid("Q", ".", "\"", "\","),
      grid("1, ", "0, ", "[", "]\n"),
      grid("♛|", "□|", "|", "\n"),
      grid("X\t", "-\t", "", "\r\n"),
      grid("\x1b[31mQ\x1b[0m", "*", "", "\n"),
      grid("True, ", "False, ", "[", "]\n"),
      grid(" Q |", "   |", "|", "\n"),
      grid("1. ", "0. ", " [", "]\n"),
      numbered,
      [=](const Board& board) { return rows("[", "{0}, ", "]\n")(board) + numbered(board); },
      drawing([](auto row, auto column, bool is_queen) {
        return is_queen ? "Q" : (row + column) % 2 == 0 ? "." : " ";
      }),
      drawing([](auto, auto, bool is_queen) { return is_queen ? "Q " : "- "; }, true),
      drawing([](auto, auto, bool is_queen) { return is_queen ? "1 " : "0 "; }, true),
  };
}

// {0} is N, and {1} is the count.
constexpr std::array kCountForms{
    "{1}",
    "Total: {1}\n",
    "#1 {1}",
    "{0},{1}\n",
    "Queens v2\nQ({0}) = {1}\nTime: 0.00{0}",
    "경우의 수: {1}개",
    "Enter N: {1} solutions for {0}x{0} in 4 ms",
    "{0}-queens: {1}.",
    "Number of solutions:\n{1}\nNodes visited: {0}{0}7\n",
    "Unique solutions: 1{0}\nTotal solutions: {1}\n",
    "There are {1} ways to place {0} queens.\nno of ways: {1}\n",
};

Printer counter(const char* form, const std::function<std::size_t(std::uint32_t)>& count) {
  return [=](std::uint32_t n) { return fmt::format(fmt::runtime(form), n, count(n)); };
}

std::size_t count_of(std::uint32_t n) { return solutions(n).size(); }

TEST(Convention, EveryWayOfPrintingACount) {
  for (const char* form : kCountForms) {
    SCOPED_TRACE(form);
    EXPECT_EQ(verdict_on(counter(form, count_of)), "ok");
    EXPECT_NE(verdict_on(counter(form, [](std::uint32_t n) { return n; })), "ok");
    for (const std::uint32_t slip : {1U, 3U, 6U, 8U})
      EXPECT_EQ(
          verdict_on(counter(form, [=](auto n) { return count_of(n) + (n == slip ? 1 : 0); })),
          fmt::format("wrong at {}", slip));
  }
}

TEST(Convention, ACountWithSeparatorsOrWords) {
  const Reading reading = reading_of(counter("{1} solutions", count_of));
  const auto status = [&](std::uint32_t n, const char* text) {
    return status_at(n, reading, [=](std::uint32_t) { return text; });
  };
  EXPECT_EQ(status(12, "14,200 solutions"), Status::kOk);
  EXPECT_EQ(status(12, "-14200 solutions"), Status::kWrong);
  EXPECT_EQ(status(12, "14200.5 solutions"), Status::kUnreadable);
  EXPECT_EQ(status(1, "1 solution"), Status::kOk);
  EXPECT_EQ(status(3, "No solution for N = 3"), Status::kOk);
  EXPECT_EQ(status(4, "No solution for N = 4"), Status::kWrong);
  EXPECT_EQ(status(3, ""), Status::kWrong);
  EXPECT_EQ(status(8, "92 solutions\n93 solutions"), Status::kUnreadable);
}

TEST(Convention, EachReadyFlagReadsItsOwnNumber) {
  const Printer print = [](std::uint32_t n) {
    return fmt::format("a = {}, b = {}\n", 3 * count_of(n), count_of(n));
  };
  EXPECT_THAT(reading_of(print).failure->remedy,
              testing::AllOf(testing::HasSubstr(R"(--pattern 'a\s*=\s*(-?\d[\d,.]*)')"),
                             testing::HasSubstr(R"(--pattern 'b\s*=\s*(-?\d[\d,.]*)')")));
  EXPECT_EQ(verdict_on(print, {.pattern = R"(a\s*=\s*(-?\d[\d,.]*))"}), "wrong at 1");
  EXPECT_EQ(verdict_on(print, {.pattern = R"(b\s*=\s*(-?\d[\d,.]*))"}), "ok");
}

TEST(Convention, OneBoardInEveryNotation) {
  for (const Writer& write : notations()) {
    SCOPED_TRACE(write(solutions(4)[0]));
    const auto printer = [&](std::uint32_t slip, const char* none) {
      return [=](std::uint32_t n) {
        if (solutions(n).empty()) return std::string(none);
        Board board = solutions(n).front();
        if (n == slip) std::swap(board[0], board[1]);
        return "Enter N:\n" + write(board);
      };
    };
    EXPECT_EQ(reading_of(printer(0, "")).convention.output, Output::kBoard);
    for (const char* none : {"No solution", "", "-1"})
      EXPECT_EQ(verdict_on(printer(0, none)), "ok");
    EXPECT_EQ(verdict_on(printer(6, "")), "wrong at 6");
  }
}

TEST(Convention, TheStepsOfASearchAreNoWrongBoards) {
  const Printer print = [](std::uint32_t n) {
    const Writer write = grid("Q ", ". ", "", "\n");
    return write(Board(n, 0)) + (solutions(n).empty() ? "No solution" : write(solutions(n)[0]));
  };
  EXPECT_EQ(verdict_on(print), "unreadable");
  EXPECT_EQ(verdict_on(print, {.output = Output::kLastBoard}), "ok");
  EXPECT_EQ(verdict_on(print, {.output = Output::kBoard}), "wrong at 2");
}

TEST(Convention, OnlyUnmistakableBoardsAreCalledWrong) {
  const auto diagonal = [](const Writer& write) {
    return [=](std::uint32_t n) {
      Board board(n);
      std::ranges::generate(board, [next = 0U]() mutable { return next++; });
      return write(board);
    };
  };
  EXPECT_EQ(verdict_on(diagonal(grid("Q ", ". ", "", "\n"))), "wrong at 2");
  EXPECT_EQ(verdict_on(diagonal(rows("", "{1} ", "\n"))), "unreadable");
}

TEST(Convention, DoubtfulWordsGiveNeitherAPassNorAnAccusation) {
  const Writer write = grid("Q ", ". ", "", "\n");
  // {0} is the first board, {1} is the count, {2} is another number, and {3} is two empty boards.
  for (const char* form :
       {"{0}Total solutions found by depth-first search: {2}", "{0}Operation count: {2}",
        "{0}Total solutions: None", "{0}Sorry, no solution exists", "Solution 1 of {2}\n{0}",
        "count = {1}\nNumber of distinct solutions: {2}", "result {1}\nsolved in {2} manners",
        "Expected solutions: {1}, got {2}", "Distinct solutions: {1}\nTotal recursions: {2}",
        "{3}Number of solutions: {1}"}) {
    const Printer print = [&](std::uint32_t n) {
      return fmt::format(fmt::runtime(form), count_of(n) > 0 ? write(solutions(n)[0]) : "",
                         count_of(n), 3 * count_of(n), write(Board(n, n)) + write(Board(n, n)));
    };
    EXPECT_EQ(status_at(8, reading_of(print), print), Status::kUnreadable) << form;
  }
}

TEST(Convention, AnErrorIsNoWayToSayNone) {
  EXPECT_EQ(verdict_on([](std::uint32_t n) {
              return count_of(n) == 0 ? "Error: division by zero" : std::to_string(count_of(n));
            }),
            "wrong at 2");
}

enum class Damage { kNone, kOneMore, kOneLess, kDoubled, kDebugLine, kDropped, kRepeated, kDenied };

// A right program's output, with the damage at the sizes from `first` to `last`.
struct Listed {
  const char* total = nullptr;  // one of kCountForms
  Writer write = {};
  Damage damage = Damage::kNone;
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  const char* debug_line = "";

  std::string operator()(std::uint32_t n) const {
    const Damage here = n >= first && n <= last && count_of(n) > 0 ? damage : Damage::kNone;
    Boards boards = write ? solutions(n) : Boards();
    if (here == Damage::kDropped) boards.pop_back();
    if (here == Damage::kRepeated) boards.back() = boards.front();
    std::size_t count = count_of(n);
    if (here == Damage::kOneMore) ++count;
    if (here == Damage::kOneLess) --count;
    if (here == Damage::kDoubled || here == Damage::kDebugLine) count *= 2;
    std::string text;
    for (std::size_t index = 0; index < boards.size(); ++index)
      text += fmt::format("Solution {}\n{}", index + 1, write(boards[index]));
    if (here == Damage::kDebugLine) text += fmt::format(fmt::runtime(debug_line), count_of(n));
    if (here == Damage::kDenied) text += "No solution exists\n";
    return total == nullptr ? text : text + fmt::format(fmt::runtime(total), n, count);
  }
};

TEST(Convention, AllBoardsInEveryNotation) {
  for (const Writer& write : notations()) {
    SCOPED_TRACE(write(solutions(4)[0]));
    for (const char* total : {static_cast<const char*>(nullptr), "Total: {1}\n", "{1}\n"}) {
      SCOPED_TRACE(total == nullptr ? "" : total);
      EXPECT_EQ(verdict_on(Listed{total, write}), "ok");
    }
    EXPECT_EQ(verdict_on(Listed{"Total: {1}", write, Damage::kOneMore, 4, 8}), "wrong at 4");
    EXPECT_EQ(verdict_on(Listed{nullptr, write, Damage::kDropped, 8, 8}), "wrong at 8");
  }
}

TEST(Convention, NoDamagedOutputPasses) {
  std::mt19937 random(22);  // NOLINT(bugprone-random-generator-seed)
  const auto pick = [&](const auto& items) { return items[random() % std::size(items)]; };
  const std::vector<Writer> writers = notations();
  constexpr std::array kDebugLines{"debug: {}\n", "{}\n", "half = {}\n", "solutions so far: {}\n"};
  for (int trial = 0; trial < 600; ++trial) {
    Listed output{.total = pick(kCountForms), .debug_line = pick(kDebugLines)};
    if (trial % 2 == 0) output.write = pick(writers);
    output.damage = static_cast<Damage>(1 + random() % (output.write ? 7 : 4));
    if (output.damage >= Damage::kDropped && random() % 2 == 0) output.total = nullptr;
    // Thousands of boards take a while, so only some trials have the largest sizes.
    const auto n =
        static_cast<std::uint32_t>(4 + random() % (output.write && trial % 20 != 0 ? 6 : 9));
    output.first = random() % 2 == 0 ? 4 : n;
    output.last = random() % 2 == 0 ? 12 : n;
    SCOPED_TRACE(output(std::min(n, 6U)));
    const Reading reading = reading_of(output);
    ASSERT_NE(status_at(n, reading, output), Status::kOk)
        << "trial " << trial << " at N = " << n << ", " << flags_for(reading.convention);
  }
}

TEST(Convention, PiecesMayEndAnywhere) {
  const std::string text = grid("♛ ", "□ ", "", "\n")(solutions(6)[0]);
  Boards found;
  BoardScanner scanner({Notation::Kind::kGrid, 0, "♛", "□"}, 6,
                       [&](std::span<const std::uint32_t> columns) {
                         found.emplace_back(columns.begin(), columns.end());
                       });
  for (const char& byte : text) scanner.feed({&byte, 1});
  scanner.finish();
  EXPECT_EQ(found, Boards{solutions(6)[0]});
}

}  // namespace
}  // namespace qb

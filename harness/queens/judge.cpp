#include "queens/judge.hpp"

#include <charconv>

#include "queens/placement.hpp"
#include "queens/references.hpp"
#include "reader/claims.hpp"
#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/parse.hpp"
#include "util/regex.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Notes the common mistakes that would give this wrong count of an empty board.
void suspect_from_count(std::uint32_t n, std::uint64_t count, Outcome& outcome) {
  const auto reference = reference_for(n);
  if (!reference || count == reference->total) return;
  const auto consider = [&](bool fits, Mistake mistake, const std::string& words = "") {
    if (!fits) return;
    outcome.suspect(outcome.mistake.value_or(mistake),
                    outcome.hint + (outcome.mistake ? ", or " : "") +
                        (words.empty() ? describe(mistake) : words));
  };
  consider(count == reference->unique, Mistake::kUniqueCount);
  consider(2 * count == reference->total, Mistake::kHalfCount);
  consider(count == 2 * reference->total, Mistake::kDoubleCount);
  // Any mistake on a tiny board may hit the count of a neighbour.
  constexpr std::uint64_t kMinDistinctiveCount = 10;
  for (const std::uint32_t neighbour : {n - 1, n + 1}) {
    const auto other = reference_for(neighbour);
    consider(other && other->total == count && count >= kMinDistinctiveCount, Mistake::kOffByOne,
             fmt::format("that is the count for N = {} (a bound is off by one)", neighbour));
  }
  consider(static_cast<std::uint32_t>(count) == static_cast<std::uint32_t>(reference->total),
           Mistake::kOverflow);
}

template <class Number>
bool read_all_of(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

std::uint64_t read_count(std::string_view text) {
  if (std::uint64_t count = 0; read_all_of(text, count)) return count;
  // A negative count is wrong, but can still be recognised as one that wrapped.
  if (std::int64_t count = 0; read_all_of(text, count)) return static_cast<std::uint64_t>(count);
  throw UserError("printed {}, which is not a count; print one whole number and nothing else",
                  quote(text));
}

// The answer in what a program printed. A board is stored in `columns`. Throws a UserError for
// output that is no answer.
Answer read_printed_answer(std::string_view output, Task task,
                           std::vector<std::uint32_t>& columns) {
  const std::string decoded = decode_text(output);
  const std::string_view text = trim(decoded);
  if (text.empty())
    throw UserError("printed nothing; print the answer to standard output{}",
                    task == Task::kFind ? ", or -1 if there is no solution" : "");
  if (task == Task::kCount) return {AnswerKind::kCount, read_count(text)};
  PlacementScanner scanner;
  for (const std::string_view piece : {text, std::string_view()}) {
    const auto more =
        with_context("its output is no placement", [&] { return scanner.feed(piece); });
    columns.insert(columns.end(), more.begin(), more.end());
  }
  return scanner.says_none() ? Answer{AnswerKind::kNoSolution}
                             : Answer{AnswerKind::kSolution, 0, columns};
}

Outcome unverified(AnswerValue answer) {
  return {.status = Status::kUnverified,
          .answer = answer,
          .message = "there is no reference to check this answer against"};
}

Outcome wrong(AnswerValue answer, std::string message) {
  return {.status = Status::kWrong, .answer = answer, .message = std::move(message)};
}

// An answers file can be wrong too, so the reader must be able to find its line.
std::string credit(const ExpectedAnswer& expected) {
  return expected.source.empty() ? "" : ", says " + expected.source;
}

Outcome judge_count(const ExpectedAnswer& expected, std::uint64_t count) {
  const AnswerValue answer{AnswerKind::kCount, count};
  const auto refuted = [&](const std::string& fact) {
    return wrong(answer, fmt::format("counted {}, but {}", name_of(answer), fact));
  };
  if (expected.count == count) return {.answer = answer};
  if (expected.count)
    return refuted(fmt::format("the count is {}{}", *expected.count, credit(expected)));
  if (static_cast<std::int64_t>(count) < 0) return refuted("no count is negative");
  if (expected.solvable == (count == 0))
    return refuted(
        fmt::format("there is {} solution{}", count == 0 ? "a" : "no", credit(expected)));
  return expected.solvable == false ? Outcome{.answer = answer} : unverified(answer);
}

Outcome judge_none(const ExpectedAnswer& expected) {
  if (!expected.solvable) return unverified({AnswerKind::kNoSolution});
  if (*expected.solvable)
    return wrong({AnswerKind::kNoSolution},
                 "said that there is no solution, but there is one" + credit(expected));
  return {.answer = {AnswerKind::kNoSolution}};
}

// Keeps a small board for the reports to draw.
Outcome with_board(Outcome outcome, std::span<const std::uint32_t> columns) {
  if (columns.size() > kMaxKeptBoard) return outcome;
  outcome.board.assign(columns.begin(), columns.end());
  const auto conflict = outcome.status == Status::kWrong ? find_conflict(columns) : std::nullopt;
  if (conflict && conflict->attacker)
    outcome.attackers = {conflict->attacker->row, conflict->queen.row};
  return outcome;
}

Outcome judge_board(const Problem& problem, std::span<const std::uint32_t> columns) {
  const AnswerValue answer{AnswerKind::kSolution};
  if (columns.size() != problem.n)
    return wrong(answer,
                 fmt::format("gave {} columns for a board of {} rows", columns.size(), problem.n));
  const auto error = why_invalid(problem, columns);
  return with_board(error ? wrong(answer, *error) : Outcome{.answer = answer}, columns);
}

// A plugin's boards have a byte for each row, and those of the strict form are what `solve --all`
// prints.
Outcome judge_listing(const Problem& problem, const ExpectedAnswer& expected,
                      const Answer& answer) {
  BoardList boards(problem);
  std::vector<std::uint32_t> columns;
  const auto add = [&](std::uint32_t column) {
    columns.push_back(column);
    if (columns.size() < problem.n) return;
    boards.add(columns);
    columns.clear();
  };
  PlacementScanner scanner;
  const auto scan = [&](std::string_view piece) {
    std::ranges::for_each(
        with_context("its output is no list of boards", [&] { return scanner.feed(piece); }), add);
  };
  answer.for_each_piece([&](std::string_view piece) {
    if (answer.kind == AnswerKind::kText) return scan(piece);
    for (const char byte : piece)
      add(byte == '\xFF' ? kFarColumn : static_cast<std::uint8_t>(byte));
  });
  scan({});
  if (!columns.empty() && !scanner.says_none())
    throw UserError("its last board has {} columns for {} rows", columns.size(), problem.n);
  return judge_all(problem, expected, boards);
}

void suspect_from(const Problem& problem, const Answer& answer, Outcome& outcome) {
  if (answer.call > 0) {
    outcome.suspect(Mistake::kState);
  } else if (answer.kind == AnswerKind::kCount && problem.constraints) {
    if (const auto empty = reference_for(problem.n); empty && empty->total == answer.count)
      outcome.suspect(Mistake::kIgnoresConstraints);
  } else if (answer.kind == AnswerKind::kCount) {
    suspect_from_count(problem.n, answer.count, outcome);
  } else if (answer.columns.size() == problem.n && std::ranges::min(answer.columns) == 1 &&
             std::ranges::max(answer.columns) == problem.n) {
    outcome.suspect(Mistake::kOneBased);
  }
}

Outcome judge_values(const Problem& problem, const ExpectedAnswer& expected, const Answer& answer) {
  Outcome outcome = problem.task == Task::kCount             ? judge_count(expected, answer.count)
                    : answer.kind == AnswerKind::kNoSolution ? judge_none(expected)
                                                             : judge_board(problem, answer.columns);
  if (outcome.status == Status::kWrong) suspect_from(problem, answer, outcome);
  return outcome;
}

Outcome judge_strict_text(const Problem& problem, const ExpectedAnswer& expected,
                          std::string_view text) {
  std::vector<std::uint32_t> columns;
  Outcome outcome =
      judge_values(problem, expected, read_printed_answer(text, problem.task, columns));
  if (problem.task == Task::kFind) {
    // The hints on a plugin's columns do not fit printed ones, which count from 1.
    outcome.mistake.reset();
    outcome.hint.clear();
    if (columns.size() == problem.n + 1 && columns.front() + 1 == problem.n)
      outcome.suspect(Mistake::kPrintsSize);
  } else if (trim(text) == "-1") {
    outcome.suspect(Mistake::kOtherTask);
  }
  return outcome;
}

Outcome unreadable(std::string why, std::string remedy) {
  return {.status = Status::kUnreadable, .message = std::move(why), .remedy = std::move(remedy)};
}

Outcome judge_printed_count(const Problem& problem, const ExpectedAnswer& expected,
                            const Claims& claims) {
  const std::string_view text = trim(claims.first.rest.text);
  const std::vector<std::uint64_t>& counts = claims.counts;
  if (counts.empty() && text.empty() && claims.first.boards.size() == 0)
    return wrong({}, "printed nothing; print the answer to standard output");
  if (counts.empty() && expected.count == 0 && !claims.rules_out_none)
    return {.answer = {AnswerKind::kCount, 0}};
  // The right count may turn a wrong verdict into doubt, but never into a pass.
  const std::string right = std::to_string(expected.count.value_or(0));
  const bool has_right_count = problem.n == 1
                                   ? Regex(R"((?im)\bone\b|[:=]\s*1\s*$)").find_in(text).has_value()
                                   : problem.n > 4 && text.find(right) != std::string_view::npos;
  if (counts.empty() && has_right_count)
    return unreadable("its output has another form than for other sizes",
                      "Give a --pattern that finds the count at every size.");
  if (counts.empty())
    return wrong({}, fmt::format("printed {}, which holds no count", quote(text)));
  if (counts.size() > 1 && std::ranges::count(counts, expected.count) != 0)
    return unreadable(
        fmt::format("it seems to give the count as both {} and {}", counts[0], counts[1]),
        "If only one of these is its answer, give a --pattern that finds just that.");
  Outcome outcome =
      judge_values({Task::kCount, problem.n}, expected, {AnswerKind::kCount, counts.front()});
  if (outcome.status != Status::kWrong && counts.front() > 0 && claims.insists_on_none)
    return wrong(outcome.answer, "gave the count, but also said that there is no solution");
  return outcome;
}

Outcome judge_shown(const Problem& problem, const ExpectedAnswer& expected, Listing& listing,
                    bool must_be_all) {
  BoardList& boards = listing.boards;
  if (listing.fragment && boards.valid() == boards.size()) return wrong({}, *listing.fragment);
  if (must_be_all) return judge_all(problem, expected, boards);
  if (const auto error = boards.error()) return with_board(wrong({}, *error), boards.example());
  return with_board({}, boards.example());
}

// Whatever the task, every board and any total must be right.
Outcome judge_printed_boards(const Problem& problem, const ExpectedAnswer& expected,
                             const Convention& convention, Claims& claims) {
  const std::uint64_t shown = claims.first.boards.size();
  Outcome outcome = judge_shown(problem, expected, claims.first, false);
  if (outcome.status == Status::kOk && claims.second && problem.n > 1) {
    const bool must_be_all = convention.second_shows_all && shown == expected.count;
    if (Outcome second = judge_shown(problem, expected, *claims.second, must_be_all);
        second.status == Status::kWrong)
      return second;
  }
  if (outcome.status != Status::kOk) return outcome;
  if (shown > 0 && claims.insists_on_none)
    return wrong({}, "printed a solution, but also said that there is none");
  if (shown > 0 && claims.hints_at_none && convention.output != Output::kLastBoard)
    return unreadable("it prints a solution, but also seems to say that there is none",
                      "If those words are no part of its answer, remove them.");
  if (shown == 0 && claims.counts.empty() && claims.rules_out_none)
    return wrong({}, fmt::format("printed no board, but {}", quote(trim(claims.first.rest.text))));

  if (shown == 0) std::erase(claims.counts, static_cast<std::uint64_t>(-1));
  const bool lists = convention.output == Output::kBoards;
  const bool has_total = !claims.counts.empty() ||
                         (problem.task == Task::kCount && !lists && shown > 0 && problem.n > 1);
  Outcome total = has_total ? judge_printed_count(problem, expected, claims) : Outcome();
  if (total.status == Status::kWrong && convention.total_is_unlabelled && shown > 0)
    return unreadable(
        fmt::format(
            "its boards are valid, but beside them stands a number that is not the total: it {}",
            total.message),
        "If that number is not meant as the total, add --pattern none.");
  if (total.status == Status::kWrong && shown > 0)
    return wrong(total.answer, "its boards are valid, but its total is wrong: it " + total.message);
  if (!is_timed(total.status)) return total;

  // Many programs draw only the boards of small sizes.
  if (has_total && shown == 0 && problem.task == Task::kCount && problem.n > 6) return total;
  if (lists && has_total && shown > 0 && shown < expected.count && problem.task != Task::kEnumerate)
    return unreadable(
        fmt::format("its total is right, but it shows only {}", plural(shown, "board")),
        "Add --output board if it need not show them all, or --task enumerate if it must.");
  if (lists) return judge_shown(problem, expected, claims.first, true);
  if (shown == 0 && expected.solvable == true)
    return wrong({}, "printed no board, but there is a solution");
  return has_total ? with_board(total, claims.first.boards.example()) : outcome;
}

// Only on empty boards, whose count is known whatever the task.
Outcome judge_by_convention(const Problem& problem, const Answer& answer) {
  const ExpectedAnswer expected = expected_answer(problem);
  Claims claims = claims_in(answer, problem);
  if (claims.unexplained && expected.solvable == false)
    return unreadable(
        fmt::format("it printed {}, which may be an answer, in another form than for other sizes",
                    quote(*claims.unexplained)),
        "Where there is no solution, make it print 0 or the words 'No solution'.");
  if (answer.convention->output == Output::kCount)
    return judge_printed_count(problem, expected, claims);
  if (const std::uint64_t copies = claims.first.copies();
      copies > 1 && answer.convention->output == Output::kBoards && expected.solvable == true) {
    Outcome outcome =
        wrong({AnswerKind::kCount, copies},
              fmt::format("printed one {}board {} times",
                          claims.first.boards.size() == 0 ? "empty " : "", grouped(copies)));
    outcome.suspect(Mistake::kSharedBoard);
    return outcome;
  }
  Outcome outcome = judge_printed_boards(problem, expected, *answer.convention, claims);
  const std::uint64_t shown = claims.first.boards.size();
  if (problem.task == Task::kFind) {
    outcome.answer = {shown > 0 ? AnswerKind::kSolution : AnswerKind::kNoSolution};
  } else if (!outcome.answer) {
    outcome.answer = {AnswerKind::kCount, shown};
  }
  return outcome;
}

Outcome judge_any(const Problem& problem, const ExpectedAnswer& expected,
                  const Answer& answer) try {
  if (answer.convention != nullptr) return judge_by_convention(problem, answer);
  if (problem.task == Task::kEnumerate) {
    Outcome outcome = judge_listing(problem, expected, answer);
    if (outcome.status == Status::kWrong && answer.call > 0) outcome.suspect(Mistake::kState);
    return outcome;
  }
  return answer.kind == AnswerKind::kText ? judge_strict_text(problem, expected, answer.text)
                                          : judge_values(problem, expected, answer);
} catch (const UserError& no_answer) {
  return wrong({}, no_answer.what());
}

}  // namespace

ExpectedAnswer expected_answer(const Problem& problem) {
  if (problem.constraints)
    return why_impossible(problem) ? ExpectedAnswer{0, false} : ExpectedAnswer{};
  const std::uint32_t n = problem.n;
  ExpectedAnswer expected{.solvable = n != 2 && n != 3};
  if (const auto reference = reference_for(n)) expected.count = reference->total;
  return expected;
}

AnswerValue expected_value(Task task, const ExpectedAnswer& expected) {
  if (task != Task::kFind) {
    if (!expected.count && expected.solvable != false) return {};
    return {AnswerKind::kCount, expected.count.value_or(0)};
  }
  if (!expected.solvable) return {};
  return {*expected.solvable ? AnswerKind::kSolution : AnswerKind::kNoSolution};
}

Outcome judge(const Problem& problem, const ExpectedAnswer& expected, const Answer& answer) {
  Outcome outcome = judge_any(problem, expected, answer);
  for (std::uint32_t square = 0;
       !outcome.board.empty() && problem.constraints && square < problem.n * problem.n; ++square) {
    if (is_forbidden(problem, {square / problem.n, square % problem.n}))
      outcome.blocked.push_back(square);
  }
  outcome.expected = expected_value(problem.task, expected);
  if (outcome.message.empty()) outcome.message = why_impossible(problem).value_or("");
  return outcome;
}

Outcome judge_all(const Problem& problem, const ExpectedAnswer& expected, BoardList& boards) {
  if (const auto error = boards.error())
    return with_board(wrong({AnswerKind::kCount, boards.size()}, *error), boards.example());
  Outcome outcome = judge_count(expected, boards.size());
  if (outcome.status != Status::kWrong || !expected.count) return outcome;
  outcome.message = fmt::format("listed {}, but the count is {}{}", plural(boards.size(), "board"),
                                *expected.count, credit(expected));
  if (!problem.constraints) suspect_from_count(problem.n, boards.size(), outcome);
  return outcome;
}

}  // namespace qb

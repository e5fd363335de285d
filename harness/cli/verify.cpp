#include <unistd.h>

#include "cli/options.hpp"
#include "exec/process_executor.hpp"
#include "process/process.hpp"
#include "process/supervise.hpp"
#include "queens/judge.hpp"
#include "queens/placement.hpp"
#include "reader/board_scanner.hpp"
#include "reader/claims.hpp"
#include "reader/count_pattern.hpp"
#include "reader/notations.hpp"
#include "reader/words.hpp"
#include "trial/trial.hpp"
#include "util/format.hpp"
#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

int valid(const std::string& why) {
  print("valid: " + why + "\n");
  return kSuccess;
}

int invalid(const std::string& why) {
  print("invalid: " + why + "\n");
  return kFailure;
}

int verify_none(const Problem& board) {
  defer_interrupts();
  ProcessExecutor executor;
  Referee referee(executor, board, {}, kForever);
  const std::optional<bool> solvable =
      referee.known().solvable ? referee.known().solvable : referee.consult({}).solvable;
  const std::string name = board.constraints ? "the instance" : fmt::format("N = {}", board.n);
  if (!solvable)
    throw UserError(
        "-1 cannot be checked, as no complete solver takes so many open rows; verify a placement "
        "instead");
  return *solvable ? invalid("-1 says that there is no solution, but " + name + " has one")
                   : valid(name + " has no solution");
}

// Trying every notation on all the text is slow. That of the first lines will do, if it explains
// every number after them.
std::optional<BoardLayout> layout_of_a_plain_list(std::string_view text, std::uint32_t n) {
  constexpr std::size_t kFirstBytes = 2048;
  std::optional<BoardLayout> layout =
      layout_of(text.substr(0, text.rfind('\n', kFirstBytes) + 1), n);
  if (!layout || layout->n < 4 || layout->valid < 2) return std::nullopt;
  BoardList boards({Task::kEnumerate, layout->n});
  BoardScanner scanner(layout->notation, layout->n,
                       [&](std::span<const std::uint32_t> columns) { boards.add(columns); });
  scanner.feed(text.substr(0, text.rfind('\n') + 1));
  scanner.finish();
  if (scanner.fragment() || boards.error() ||
      scanner.rest().text.find_first_of("0123456789") != std::string::npos)
    return std::nullopt;
  return layout;
}

// Bare numbers are columns from 1, so that a board that counts from 0 by mistake does not pass.
std::optional<BoardLayout> layout_in(std::string_view start, std::uint32_t n,
                                     const Arguments& arguments) {
  const bool is_bare = replace_all(std::string(start), kNoBreakSpace, " ")
                           .find_first_not_of("0123456789+- \t\r\n\f\v") == std::string::npos;
  const bool is_binary = start.find_first_of("23456789-") == std::string_view::npos;
  const bool wants_other = arguments.has("--all") || arguments.has("--zero-based");
  if (is_bare && !is_binary && !wants_other) return std::nullopt;
  std::optional<BoardLayout> layout = layout_of_a_plain_list(start, n);
  if (!layout) layout = layout_of(start, n);
  if (!layout) return std::nullopt;
  const bool is_grid = layout->notation.is_grid() && layout->n > 1;
  if (is_bare && !is_grid) {
    if (!wants_other) return std::nullopt;
    layout->notation.base = 1;
  }
  if (arguments.has("--zero-based")) layout->notation.base = 0;
  // A few numbers in any text are no board.
  return layout->n >= 4 || is_bare || is_grid || trim(start) == "Q" || trim(start).starts_with('[')
             ? layout
             : std::nullopt;
}

// Words beside the boards must not contradict them.
std::optional<std::string> false_claim(const Remainder& text, bool all) {
  if (text.boards > 0 && insists_on_none(text.rest.text))
    return "it has a board, but also says that there is no solution";
  if (!all || text.n == 1) return std::nullopt;
  const CountPattern total = choose_count({&text, 1});
  if (!total.is_labelled) return std::nullopt;
  for (const auto count : numbers_matching(total.pattern, text.rest.text)) {
    if (count != text.boards)
      return fmt::format("it has {}, but gives another total", plural(text.boards, "board"));
  }
  return std::nullopt;
}

int verify_boards(TextStream& text, const std::optional<BoardLayout>& layout, Problem board,
                  bool all) {
  if (layout) board.n = layout->n;
  if (!layout && board.n == kMaxN)
    throw UserError("{} has no board, so N is unknown; give it with --n", text.name());
  if (all && board.n > kMaxEnumerateN)
    throw UserError("--all takes boards up to N = {}; count larger ones instead", kMaxEnumerateN);
  BoardList boards(board);
  if (layout) {
    BoardScanner scanner(layout->notation, board.n,
                         [&](std::span<const std::uint32_t> columns) { boards.add(columns); });
    // The stream may never end. A look for repeats goes through all the boards, so it comes as
    // their number doubles.
    std::uint64_t next_look = 1;
    for (std::string_view piece; !(piece = text.next()).empty();) {
      scanner.feed(piece);
      if (!all || boards.size() < next_look) continue;
      if (const auto error = boards.error()) return invalid(*error);
      next_look = 2 * boards.size();
    }
    scanner.finish();
    if (scanner.fragment()) return invalid(*scanner.fragment());
    if (const auto claim = false_claim({board.n, std::move(scanner.rest()), boards.size()}, all))
      return invalid(*claim);
  } else if (const std::string_view start = trim(text.start());
             !start.empty() && start != "-1" && start != "[]" && !says_none(start)) {
    return invalid(fmt::format("{} has no board of N = {}", text.name(), board.n));
  }
  if (!all) {
    if (boards.size() > 1)
      return invalid(fmt::format("{} has {} boards; add --all to check a list", text.name(),
                                 grouped(boards.size())));
    const auto error = boards.error();
    return error ? invalid(*error) : valid(plural(board.n, "queen") + ", and none attacks another");
  }
  defer_interrupts();
  board.task = Task::kCount;
  ProcessExecutor executor;
  const Outcome outcome =
      judge_all(board, Referee(executor, board, {}, kForever).consult({}), boards);
  if (outcome.status != Status::kOk) return invalid(explanation(outcome));
  return valid(fmt::format("all {} of N = {}, and none is repeated",
                           plural(boards.size(), "solution"), board.n));
}

int verify(const Arguments& arguments) {
  std::optional<std::uint32_t> n = arguments.parsed("--n", [](std::string_view text) {
    return static_cast<std::uint32_t>(parse_uint(text, {1, kMaxN}));
  });
  Problem board{Task::kFind, n.value_or(kMaxN)};
  if (read_instance_options(arguments, board)) {
    if (n.value_or(board.n) != board.n)
      throw UserError("--n is {}, but the instance has N = {}; leave --n out", *n, board.n);
    n = board.n;
  }
  const std::string path = arguments.text("FILE").value_or("-");
  const Descriptor file = path == "-" ? Descriptor() : open_for_reading(path);
  const std::string name = file ? path : "standard input";
  TextStream text(file ? file.get() : STDIN_FILENO, name);
  const std::optional<BoardLayout> layout = layout_in(text.start(), n.value_or(0), arguments);
  if (layout || arguments.has("--all"))
    return verify_boards(text, layout, board, arguments.has("--all"));

  const PlacementReading reading = check_placement(text, board);

  if (reading.rows == 0) {
    throw UserError("{} is empty; give the column of each row's queen, or -1", name);
  }
  if (reading.says_none && !n)
    throw UserError(
        "-1 says that there is no solution, but not for which board; add --n or --instance");
  if (reading.says_none) return verify_none(board);
  if (!n && reading.rows > kMaxN) {
    throw UserError("{} passes the limit of {} columns; check that it is a placement", name,
                    grouped(kMaxN));
  }
  const std::string hint =
      reading.first_column + 2 == reading.rows ? "; if the first number is N, leave it out" : "";
  if (n && reading.rows != *n) {
    return invalid(fmt::format("N = {} needs {}, but {} has {}", *n, plural(*n, "column"), name,
                               reading.rows > *n ? "more" : std::to_string(reading.rows)) +
                   hint);
  }
  if (reading.conflict) return invalid(describe(*reading.conflict, reading.rows) + hint);
  if (reading.violation) return invalid(*reading.violation);
  return valid(plural(reading.rows, "queen") + ", and none attacks another");
}

}  // namespace

Command verify_command() {
  return {"verify", "Check a board, or a list of all solutions, in any usual notation",
          with_instance_options(
              {{"FILE", "", "The placement; standard input if not given"},
               {"--n", "N", "The size of the board; by default the number of columns"},
               {"--all", "", "Check that a list has every solution once"},
               {"--zero-based", "", "Bare numbers are columns from 0"}}),
          verify};
}

}  // namespace qb

#include "trial/several_sizes.hpp"

#include <fmt/format.h>

#include "queens/judge.hpp"
#include "reader/claims.hpp"
#include "trial/trial.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::size_t kShownOutput = 200;

struct Transcript {
  std::string text;
  std::optional<Failure> failure;
};

Transcript transcript_of(Executor& executor, Job job, const std::vector<std::uint32_t>& sizes) {
  job.input = standard_input(*job.solver.convention(), sizes);
  const JobResult result = executor.run(job);
  return {result.answers.empty() ? "" : std::string(result.answers.front().text), result.failure};
}

// The place in `now` with the line and the column that `place` has in `before`. Times or chance may
// have changed the length of the lines above it.
std::size_t same_place(std::string_view before, std::size_t place, std::string_view now) {
  const std::string_view above = before.substr(0, place);
  std::size_t line_start = 0;
  for (auto lines = std::ranges::count(above, '\n'); lines > 0; --lines)
    line_start = now.find('\n', line_start) + 1;
  return line_start + place - (above.rfind('\n') + 1);
}

// Where the text of one size more may go on: after the lines that are the same, on the same line,
// or after as many lines if times or chance vary them.
std::array<std::size_t, 3> places_to_cut(std::string_view before, std::string_view now) {
  const std::string_view same(before.begin(), std::ranges::mismatch(before, now).in1);
  return {same.rfind('\n') + 1,
          same.find_last_not_of(" \n") + 1 >= before.find_last_not_of(" \n") + 1 ? same.size() : 0,
          same_place(before, before.rfind('\n') + 1, now)};
}

bool holds_solutions_of(std::uint32_t n, const Convention& convention, std::string_view text) {
  const Listing listing =
      listing_in({.kind = AnswerKind::kText, .text = text}, {.n = n}, convention.notation);
  // One could be cut out of the boards of another size by chance.
  return convention.output == Output::kBoards && listing.boards.valid() > 1;
}

Outcome judged_as(std::uint32_t n, const Job& job, std::string_view text) {
  const Problem problem{job.problem.task, n};
  return judge(problem, expected_answer(problem),
               {.kind = AnswerKind::kText, .text = text, .convention = job.solver.convention()});
}

}  // namespace

// With one size more, a program prints what it did before, and then the new answer.
std::optional<Failure> failure_with_several_sizes(Executor& executor, const Solver& solver,
                                                  Settings limits) {
  limits.min_time = 0;
  const Job job{solver, {own_task(solver), kMaxEasyN}, limits};
  const bool is_function = solver.convention()->input == Input::kFunction;
  std::vector<std::uint32_t> sizes{6};
  Transcript before = transcript_of(executor, job, sizes);
  std::size_t start = 0;  // of the latest answer
  for (const std::uint32_t n : {7U, 5U}) {
    const std::uint32_t previous = sizes.back();
    sizes.push_back(n);
    const Transcript now = transcript_of(executor, job, sizes);
    // A config's own driver may read only one size.
    if (before.failure || (now.failure && is_limit(now.failure->status)) ||
        (is_function && now.text == before.text))
      break;
    Outcome outcome{.status = Status::kCrashed, .message = now.failure ? now.failure->message : ""};
    if (!now.failure) {
      start = same_place(before.text, start, now.text);
      const auto cuts = places_to_cut(before.text, now.text);
      const auto* const end = std::ranges::find_if(cuts, [&](std::size_t cut) {
        return cut > start &&
               judged_as(previous, job, now.text.substr(start, cut - start)).status == Status::kOk;
      });
      if (end == cuts.end()) {
        if (trial_at(previous, job, executor).outcome.status != Status::kOk) break;
        return Failure{
            Status::kUnreadable,
            fmt::format("it is right at N = {0} alone, but given N = {0} and then N = {1} in one "
                        "process, its output does not start with that answer",
                        previous, n),
            "Make it print each answer on lines of its own, before it reads the next size.",
            {},
            shortened(now.text, kShownOutput)};
      }
      start = *end;
      const std::string_view added = std::string_view(now.text).substr(start);
      outcome = judged_as(n, job, added);
      if (holds_solutions_of(previous, *solver.convention(), added))
        outcome = {.status = Status::kWrong, .message = "it gives the earlier boards again"};
    }
    before = now;
    if (!is_error(outcome.status)) continue;
    if (trial_at(n, job, executor).outcome.status != Status::kOk) break;
    sizes.back() = n + 1;
    // What looked like the number of cases may be a choice from a menu.
    if (!is_function && transcript_of(executor, job, sizes).text == now.text)
      return Failure{
          Status::kUnreadable,
          "it seems to read several sizes, but its output does not follow any but the first",
          "Make it read only N, or else answer every size that it is given."};
    return Failure{outcome.status,
                   fmt::format("it is right at N = {0} alone, but given N = {1} and then N = {0} "
                               "in one process, it fails: {2}",
                               n, previous, outcome.message),
                   "", Mistake::kState};
  }
  return std::nullopt;
}

}  // namespace qb

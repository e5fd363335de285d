#include "bench/check.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "analysis/growth.hpp"
#include "bench/probes.hpp"
#include "bench/trial.hpp"
#include "queens/board.hpp"
#include "queens/judge.hpp"
#include "queens/references.hpp"
#include "util/format.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

// The boards where solutions go wrong most: the trivial one, the two without a solution, and the
// one that has fewer solutions than the board before it.
constexpr std::array<std::uint64_t, 4> kAlwaysChecked{1, 2, 3, 6};
// Up to here any method answers at once, so hitting a limit is a defect and not slowness.
constexpr std::uint32_t kMaxEasyN = 8;
constexpr double kSlowSeconds = 0.25;
constexpr double kSecondsOfRepeats = 1e-3;

constexpr std::uint32_t kRandomBoards = 24;

std::set<std::uint64_t> sizes_for(const CheckRequest& request) {
  if (request.only) return {request.sizes.begin(), request.sizes.end()};
  std::set<std::uint64_t> sizes(kAlwaysChecked.begin(), kAlwaysChecked.end());
  if (request.solver.min_n == request.solver.max_n) sizes.insert(request.solver.min_n);
  sizes.insert(request.sizes.begin(), request.sizes.end());
  if (!request.sizes.empty()) return sizes;
  if (request.problem.task != Task::kFind) {
    for (std::uint32_t n = 1; n <= max_n_of(request.problem.task) && reference_for(n); ++n)
      sizes.insert(n);
    return sizes;
  }
  for (std::uint32_t n = 1; n <= 40; ++n) sizes.insert(n);
  // Six in a row, since closed forms go by N mod 6.
  for (const std::uint32_t first : {210U, 2010U, 99'994U}) {
    for (std::uint32_t n = first; n < first + 6; ++n) sizes.insert(n);
  }
  sizes.insert(99'991);
  return sizes;
}

// Placed queens that do not attack each other, as an online judge would give them.
std::shared_ptr<Constraints> random_queens(std::uint32_t n, std::size_t count,
                                           std::mt19937_64& random) {
  for (Problem board{.n = n};;) {
    std::set<Square> queens;
    while (queens.size() < count)
      queens.insert(
          {static_cast<std::uint32_t>(random() % n), static_cast<std::uint32_t>(random() % n)});
    auto constraints = std::make_shared<Constraints>(Constraints{{queens.begin(), queens.end()}});
    board.constraints = constraints;
    if (!why_impossible(board)) return constraints;
  }
}

class Checker {
 public:
  explicit Checker(const CheckRequest& request) : request_(request) {}

  CheckResult run() {
    for (const std::uint64_t n : sizes_for(request_)) {
      if (!check_size(static_cast<std::uint32_t>(n))) break;
    }
    for (const auto& [reason, sizes] : unchecked_)
      result_.notes.push_back(fmt::format("N = {} was not checked: {}", ranges(sizes), reason));
    if (result_.counterexample) {
      refine_hint(*result_.counterexample);
    } else if (request_.solver.takes_queens) {
      check_random_boards();
    }
    if (!result_.counterexample) warn_of_shortcuts();
    result_.has_evidence = !result_.passed.empty() && (request_.only || result_.passed.back() >= 4);
    return result_;
  }

  void refine_hint(Counterexample& counterexample) const {
    if (counterexample.problem.n > kMaxEasyN || counterexample.outcome.hint == kStateHint) return;
    if (const auto pattern = pattern_of_failure(counterexample)) {
      counterexample.outcome.hint = *pattern;
      return;
    }
    if (counterexample.problem.task == Task::kFind || counterexample.problem.n == kMaxEasyN ||
        counterexample.outcome.status != Status::kWrong)
      return;
    // On a tiny board many mistakes give the same number. A larger one tells them apart.
    for (const std::uint32_t n : {kMaxEasyN, kMaxEasyN + 1}) {
      if (why_unsupported(request_.solver, problem_of_size(n))) continue;
      const Outcome outcome = ask(problem_of_size(n)).outcome;
      if (outcome.status != Status::kWrong || outcome.hint.empty() || !outcome.answer) continue;
      counterexample.outcome.hint = fmt::format("at N = {} it {}", n, explanation(outcome));
      return;
    }
  }

 private:
  Problem problem_of_size(std::uint32_t n) const {
    Problem problem = request_.problem;
    problem.n = n;
    return problem;
  }

  Trial ask(const Problem& problem) const { return ask(problem, request_.solver); }

  Trial ask(const Problem& problem, const Solver& solver) const {
    show_progress(fmt::format("checking {}, N = {}", request_.solver.name, problem.n));
    Job job{Job::Kind::kSample, solver, problem, request_.settings};
    job.settings.min_time = kSecondsOfRepeats;
    job.min_calls = 2;  // the second shows state that the first left behind
    ReferenceOracle oracle(problem);
    return run_trial(job, oracle);
  }

  // Returns whether to go on.
  bool check_size(std::uint32_t n) {
    const Problem problem = problem_of_size(n);
    if (why_unsupported(request_.solver, problem)) return true;
    const auto [outcome, sample, seconds] = ask(problem);
    const bool must_answer = n <= kMaxEasyN || !request_.sizes.empty() || follows_a_quick_answer(n);
    if (is_error(outcome.status) || (is_limit(outcome.status) && must_answer)) {
      result_.counterexample = Counterexample{problem, outcome};
      return false;
    }
    if (outcome.status != Status::kOk) {
      unchecked_[name_of(outcome.status) + ": " + outcome.message].push_back(n);
      return !is_limit(outcome.status);
    }
    result_.passed.push_back(n);
    seconds_.push_back(std::max(sample.wall_ns, sample.first_call_ns) * 1e-9);

    remembers_ =
        remembers_ || (caches_its_answer(std::span(&sample, 1)) && remembers_again(problem));
    // The fastest call stands for a program's start-up, which says nothing about the next size.
    const bool slow = seconds_.back() - std::ranges::min(seconds_) > kSlowSeconds;
    if (!slow || n < kMaxEasyN || !request_.sizes.empty()) return true;
    result_.notes.push_back(fmt::format("stopped after N = {}, which took {}; go further with --n",
                                        n, readable_time(seconds_.back())));
    return false;
  }

  // One slow first call may have been an outlier.
  bool remembers_again(const Problem& problem) const {
    const Sample sample = ask(problem).sample;
    return caches_its_answer(std::span(&sample, 1));
  }

  void warn_of_shortcuts() {
    const std::string& name = request_.solver.name;
    if (remembers_) {
      result_.warnings.push_back(
          name + " is far quicker after its first call, so it keeps state between calls");
    } else if (request_.problem.task == Task::kCount && !request_.only &&
               is_lookup_table(request_.solver, request_.problem, request_.settings)) {
      result_.warnings.push_back(fmt::format(
          "the time of {} does not grow with N, so it probably looks its answers up", name));
    }
  }

  // A lookup table cannot hold the answers for random boards.
  void check_random_boards() {
    std::mt19937_64 random(request_.problem.seed);
    for (std::uint32_t board = 0; board < kRandomBoards && !result_.counterexample; ++board) {
      Problem problem = problem_of_size(5 + board / 4);
      problem.constraints = random_queens(problem.n, 1 + board % 2, random);
      if (why_unsupported(request_.solver, problem)) continue;
      const Outcome outcome = ask(problem).outcome;
      if (is_error(outcome.status) || is_limit(outcome.status))
        result_.counterexample = Counterexample{problem, outcome};
      if (outcome.status == Status::kOk) ++result_.boards_passed;
    }
  }

  // A search takes at most about ten times as long as on the previous size, so a timeout after a
  // very quick answer means a hang. The time to find one solution varies more on large boards.
  bool follows_a_quick_answer(std::uint32_t n) const {
    constexpr std::uint32_t kMaxSteadyFind = 13;
    return (request_.problem.task != Task::kFind || n <= kMaxSteadyFind) && !seconds_.empty() &&
           seconds_.back() * 100 < request_.settings.timeout;
  }

  // What a few more calls show about the way in which the solver fails.
  std::optional<std::string> pattern_of_failure(const Counterexample& counterexample) const {
    const Solver& solver = request_.solver;
    const auto outcome_at = [&](std::uint32_t n, const Solver& asked) {
      return why_unsupported(asked, problem_of_size(n)) ? Outcome{Status::kUnsupported}
                                                        : ask(problem_of_size(n), asked).outcome;
    };
    if (solver.program && !solver.source && !solver.takes_queens &&
        !mentions(solver.program->run, "{n}")) {
      Solver with_argument = solver;
      with_argument.program->run.emplace_back("{n}");
      if (outcome_at(counterexample.problem.n, with_argument).status == Status::kOk &&
          outcome_at(5, with_argument).status == Status::kOk)
        return "it ignores standard input, and takes N as an argument; add {n} to the command";
    }
    if (counterexample.outcome.status != Status::kWrong || request_.problem.task == Task::kFind)
      return std::nullopt;
    std::set<AnswerValue> answers{counterexample.outcome.answer};
    bool fails_on_odd_only = counterexample.problem.n % 2 == 1;
    for (const std::uint32_t n : {5U, 6U, 7U, 8U}) {
      const Outcome outcome = outcome_at(n, solver);
      if (outcome.status == Status::kUnsupported) return std::nullopt;
      answers.insert(outcome.answer);
      fails_on_odd_only =
          fails_on_odd_only && outcome.status == (n % 2 == 1 ? Status::kWrong : Status::kOk);
    }
    if (answers.size() == 1 && counterexample.outcome.answer)
      return solver.program ? "it prints the same for every N, so it ignores its input"
                            : "it gives the same count for every N";
    if (fails_on_odd_only)
      return "it fails on odd N only; if it mirrors half of the first row, count the middle column "
             "once";
    return std::nullopt;
  }

  const CheckRequest& request_;
  CheckResult result_;
  bool remembers_ = false;
  std::map<std::string, std::vector<std::uint64_t>> unchecked_;  // the sizes, by the reason
  std::vector<double> seconds_;                                  // for each size passed
};

}  // namespace

CheckResult run_check(const CheckRequest& request) { return Checker(request).run(); }

std::string hint_for(const CheckRequest& request, Counterexample counterexample) {
  Checker(request).refine_hint(counterexample);
  return counterexample.outcome.hint;
}

}  // namespace qb

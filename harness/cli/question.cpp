#include "cli/question.hpp"

#include <unistd.h>

#include <cmath>

#include "analysis/results.hpp"
#include "cli/options.hpp"
#include "count/checkpoint.hpp"
#include "count/units.hpp"
#include "exec/plugin.hpp"
#include "exec/process_executor.hpp"
#include "exec/registry.hpp"
#include "model/board.hpp"
#include "process/process.hpp"
#include "process/supervise.hpp"
#include "queens/judge.hpp"
#include "util/encoding.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

struct Preference {
  const char* name;
  std::uint64_t fewest_open_rows;  // below this, its set-up costs more than it saves
  std::uint64_t most_open_rows = kMaxN;
};

// Fastest first.
constexpr auto kPreferences = std::to_array<Preference>({
    {"constructive", 1},
    {"color-join", 10},
    {"bitmask-symmetric", 10},
    {"bitmask", 1},
    {"fewest-options", 0, 64},
    {"sat", 0, 128},
    {"min-conflicts", 129},
    {"dancing-links", 0},
});

// Constraints can make either one thousands of times as fast as the other. The first estimate is
// always cheap, and bounds the second.
std::optional<std::string> quickest_counter(const Registry& registry, Problem problem,
                                            const Arguments& arguments) {
  constexpr double kLongWait = 60;
  std::optional<std::string> quickest;
  double least = HUGE_VAL;
  for (const char* name : {"fewest-options", "color-join"}) {
    const Solver& solver = registry.at(name);
    const auto takes = [&](const std::string& pair) {
      return std::ranges::count(solver.abilities.parameters, key_and_value(pair).first,
                                &ParameterInfo::name) != 0;
    };
    if (why_unsupported(solver, problem) || !std::ranges::all_of(arguments.all("--param"), takes))
      continue;
    problem.parameters = read_parameters(arguments, solver);
    const double seconds = Call(load_solver(*solver.plugin()), problem).estimate(least);
    if (seconds >= least) continue;
    (seconds > kLongWait ? log_info : log_detail)(
        fmt::format("{} would take about {} on one thread", name, readable_time(seconds)));
    std::tie(quickest, least) = std::pair(name, seconds);
  }
  return quickest;
}

// The name of the fastest built-in solver that takes the problem.
std::string default_solver(const Registry& registry, const Problem& problem,
                           const Arguments& arguments) {
  if (problem.task == Task::kCount && problem.constraints) {
    if (const auto name = quickest_counter(registry, problem, arguments)) return *name;
  }
  const std::size_t placed = problem.constraints ? problem.constraints->queens.size() : 0;
  const std::size_t open = problem.n - std::min<std::size_t>(placed, problem.n);
  for (const auto& [name, fewest, most] : kPreferences) {
    const Solver* solver = registry.find(name);
    if (solver != nullptr && open >= fewest && open <= most && !why_unsupported(*solver, problem))
      return name;
  }
  return kPreferences.back().name;
}

// Stops at the end of the first line with text, so that typing N and Enter is enough.
std::string read_size_text() {
  constexpr std::size_t kMaxLength = 1 << 16;
  if (isatty(STDIN_FILENO) != 0) log_info("type N and press Enter");
  Decoder decoder;
  std::string text;
  std::array<char, 4096> buffer;
  for (bool more = true; more && text.size() < kMaxLength;) {
    const std::string_view bytes = read_some(STDIN_FILENO, buffer, "standard input");
    text += with_context("standard input", [&] { return decoder.feed(bytes); });
    more = !bytes.empty() &&
           text.find_first_of("\r\n", text.find_first_not_of(" \t\r\n")) == std::string::npos;
  }
  text = trim(replace_all(text, kNoBreakSpace, " "));
  if (text.empty()) throw UserError("N is missing; give it as an argument or on standard input");
  return text;
}

std::uint32_t read_size(const Arguments& arguments, Task task) {
  const bool given = arguments.has("N");
  const std::string text = given ? *arguments.text("N") : read_size_text();
  if (std::error_code absent; given && !all_digits(text) && fs::is_regular_file(text, absent))
    throw UserError("{} is a file, and not a size; give a board with --instance FILE", quote(text));
  return static_cast<std::uint32_t>(with_context(
      given ? "N" : "N on standard input", [&] { return parse_uint(text, {1, max_n_of(task)}); }));
}

// Starting a worker takes longer than most answers, so it is done only where a plugin may be meant.
Registry registry_for(const Arguments& arguments) {
  if (arguments.has("--solver") || arguments.has("--plugin")) return read_solvers(arguments);
  Registry registry;
  for (const PluginSolver& each : load_solvers("")) registry.add(each.declared);
  return registry;
}

std::string only_solver_of(const std::vector<std::string>& plugins, const Registry& registry) {
  std::vector<std::string> names;
  for (const Solver& each : registry.all()) {
    if (std::ranges::count(plugins, each.origin.place) != 0) names.push_back(each.name);
  }
  if (names.size() != 1) throw UserError("--plugin: also say which solver to use with --solver");
  return names.front();
}

void deliver(const Question& question, const Answer& answer,
             const std::function<void(const Answer&)>& show) {
  const Outcome outcome = judge(question.problem, expected_answer(question.problem), answer);
  if (outcome.status == Status::kWrong)
    throw_failure(question.solver.name, {outcome.status, explanation(outcome)});
  if (outcome.status == Status::kUnverified && !question.problem.constraints)
    log_warning(outcome.message);
  show(answer);
}

// A plugin may crash or print, so it gets a worker.
void ask_in_worker(const Question& question, const std::function<void(const Answer&)>& show) {
  defer_interrupts();
  const JobResult result =
      ProcessExecutor().run({question.solver,
                             question.problem,
                             {.timeout = kForever, .memory = Limits().memory, .min_time = 0}});
  exit_on_interrupts();
  if (result.failure) throw_failure(question.solver.name, *result.failure);
  deliver(question, result.answers.at(0), show);
}

}  // namespace

std::vector<Option> question_options(const std::vector<Option>& more) {
  std::vector<Option> options = with_problem_options({
      size_option(),
      {"--solver", "SOLVER", "Use this solver instead of the fastest that fits"},
  });
  options = with_instance_options(options);
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

Question read_question(const Arguments& arguments, Task task, bool by_units) {
  Problem problem = read_problem_options(arguments, task);
  const Registry registry = registry_for(arguments);
  if (!read_instance_options(arguments, problem)) {
    // A stream of boards is not checked for repeats, and so has no lower limit than a count.
    problem.n = read_size(arguments, task == Task::kFind ? task : Task::kCount);
  } else if (arguments.has("N") && read_size(arguments, Task::kFind) != problem.n) {
    throw UserError("N is {}, but the instance has N = {}; leave N out", *arguments.text("N"),
                    problem.n);
  }
  const std::string name = arguments.has("--solver") ? *arguments.text("--solver")
                           : arguments.has("--plugin")
                               ? only_solver_of(arguments.all("--plugin"), registry)
                           : by_units ? kSolverWithUnits
                                      : default_solver(registry, problem, arguments);
  const Solver& solver = *with_context("--solver", [&] { return &registry.at(name); });
  if (const auto reason = why_unsupported(solver, problem)) {
    throw UserError("{}; choose another with --solver, as `qbench list` shows them", *reason);
  }
  problem.parameters = read_parameters(arguments, solver);
  problem.scheme = arguments.text("--scheme");
  if (const auto file = arguments.text("--checkpoint"); file && !problem.scheme)
    problem.scheme = scheme_name_in(*file, problem.n, solver.plugin()->name);
  return {solver, problem};
}

void ask(const Question& question, const std::function<void(const Answer&)>& show) {
  if (const auto reason = why_impossible(question.problem)) {
    log_warning(*reason);
    return show(
        {question.problem.task == Task::kCount ? AnswerKind::kCount : AnswerKind::kNoSolution});
  }
  if (!question.solver.plugin()->library.empty()) return ask_in_worker(question, show);
  const Problem& problem = question.problem;
  std::vector<std::uint32_t> columns(problem.task == Task::kFind ? problem.n : 0, kUnsetColumn);
  Call call(load_solver(*question.solver.plugin()), problem);
  ProgressLine progress(fmt::format("{}, N = {}", question.solver.name, problem.n));
  call.on_progress([&](double done) { progress.update(done); });
  const Call::Result result = call(columns.data());
  show_progress("");
  log_detail(fmt::format("{} ran; {}", question.solver.name, call.note()));
  if (!Call::is_answer(result)) throw_failure(question.solver.name, call.failure_from(result));
  deliver(question, call.answer_from(result, columns), show);
}

void ask_for_all(const Question& question, BoardWriter& writer) {
  const auto& [solver, problem] = question;
  if (const auto reason = why_impossible(problem)) return log_warning(*reason);
  distrust_exits_of(solver);
  Call call(load_solver(*solver.plugin()), problem);
  call.on_board(writer.visitor());
  const Call::Result result = call(nullptr);
  if (const auto error = writer.finish()) throw_failure(solver.name, {Status::kWrong, *error});
  if (!Call::is_answer(result)) throw_failure(solver.name, call.failure_from(result));
  Question count = question;
  count.problem.task = Task::kCount;
  deliver(count, {AnswerKind::kCount, result.count}, [](const Answer&) {});
}

}  // namespace qb

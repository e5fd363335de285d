#include "trial/convention.hpp"

#include "reader/discovery.hpp"
#include "source/source_build.hpp"
#include "source/source_text.hpp"
#include "trial/several_sizes.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// On so small a board, only the steps of a search take more room.
std::string start_and_end_of(std::string_view text) {
  constexpr std::size_t kPart = 1 << 20;
  if (text.size() <= 2 * kPart) return std::string(text);
  const std::string_view start = text.substr(0, kPart);
  const std::string_view end = text.substr(text.size() - kPart);
  return std::string(start.substr(0, start.rfind('\n') + 1)).append(end.substr(end.find('\n') + 1));
}

Discovery find_convention(Executor& executor, const Solver& solver, const ConventionChoice& choice,
                          const Settings& limits) {
  show_progress("trying " + solver.name);
  std::string printed;
  const auto call = [&](const ProbeCall& asked) {
    Job job{.solver = solver,
            .problem = {.n = asked.n},
            .settings = {.timeout = asked.timeout, .memory = limits.memory, .min_time = 0},
            .watches_input = asked.offers_all};
    job.solver.program()->convention = asked.convention;
    const JobResult result = executor.run(job);
    const ProgramOutput& output = result.measured.output;
    if (printed.empty()) printed = shortened(trim(output.printed), 600);
    return CallReport{
        result.answers.empty() ? output.printed : start_and_end_of(result.answers.front().text),
        result.failure,
        output.exit_code.has_value(),
        result.seconds,
        output.read_standard_input,
        output.opened_input_file,
        output.wrote_output_file,
        output.errors};
  };
  Discovery found = discover_convention(call, choice, limits.timeout);
  if (found.reading.failure) found.reading.failure->printed = printed;
  return found;
}

void adopt(const Reading& reading, Solver& solver) {
  solver.info.failure = reading.failure;
  if (reading.failure) {
    solver.info.description = "has no convention that qbench can follow";
  } else {
    apply_convention(reading.convention, solver);
  }
}

// A program that cannot even start here is not called wrong if it was written for another system.
void note_incompatibilities(Solver& solver, const Project& project, const Language& language,
                            const std::optional<Failure>& failure) {
  if (project.file_not_in_utf8)
    solver.info.remedy = fmt::format(
        "{} is not UTF-8, which may be the cause. Give --encoding the one in which it was saved; "
        "windows-1252, cp949 and shift_jis are common.",
        *project.file_not_in_utf8);
  if (!failure || failure->status != Status::kCrashed) return;
  std::vector<std::string> reasons =
      incompatibilities_in(valid_utf8(project.text), failure->message, language);
  if (project.file_not_in_utf8) reasons.push_back(*project.file_not_in_utf8 + " is not UTF-8");
  static const Regex no_main(
      R"((?i)\bmain\b.*(?:undeclared|not found)|undefined reference to .main\b)");
  if (language.main && !language.main->find_in(project.code) && no_main.find_in(failure->message))
    reasons.emplace_back(
        "it has no main program, and no function that qbench knows, such as totalNQueens");
  if (reasons.empty()) return;
  solver.info.description = "does not run here";
  solver.info.does_not_build = false;
  solver.info.failure = {Status::kUnreadable,
                         fmt::format("{} ({})", join(reasons, "; "), key_line(failure->message)),
                         solver.info.remedy};
}

struct Attempted {
  Solver solver;
  Discovery discovery = {};
  bool fails_to_build = solver.info.failure.has_value();
  bool is_for_leetcode = false;

  std::optional<Failure> failure_to_start() const {
    return solver.info.failure && solver.info.failure->status == Status::kCrashed
               ? solver.info.failure
               : discovery.first_failure;
  }
};

Attempted probed(Executor& executor, Solver built, const ConventionChoice& choice,
                 const Settings& limits) {
  Attempted made{std::move(built)};
  if (made.solver.info.failure) made.solver.info.description = "does not build";
  if (made.solver.info.failure || choice.strict) return made;
  made.discovery = find_convention(executor, made.solver, choice, limits);
  adopt(made.discovery.reading, made.solver);
  if (!made.solver.info.failure && made.discovery.first_failure &&
      !made.discovery.reading.holds_an_answer) {
    made.solver.info.description = "fails before it gives an answer";
    made.solver.info.never_answered = true;
  }
  return made;
}

Attempted as_function(Executor& executor, Solver solver, const SourceBuild& source,
                      ConventionChoice choice, bool has_own_output, const Settings& limits) {
  choice.input = Input::kFunction;
  source.build_driver(solver);
  Attempted made = probed(executor, std::move(solver), choice, limits);
  Reading& reading = made.discovery.reading;
  // What the function prints would be mixed with what the main program does.
  if (has_own_output && !reading.convention.uses_output_file) reading.follows_n = false;
  if (made.solver.info.failure || has_own_output || made.discovery.first_failure) return made;
  static const Regex leetcode("^(?:totalNQueens|solveNQueens|total_n_queens|solve_n_queens)$");
  made.is_for_leetcode = (leetcode.find_in(*source.function()) ||
                          (source.function() == "nQueen" && source.is_method())) &&
                         reading.convention.uses_output_file;
  // A site takes only what a method returns.
  if (source.is_method() && !reading.convention.uses_output_file)
    reading = {{.input = Input::kFunction,
                .pattern = std::string(kBarePattern),
                .uses_output_file = true,
                .arguments = choice.arguments}};
  // LeetCode 51 asks for every board, so returning none or one of them is no other task.
  if (source.lists_boards() && !choice.output && reading.convention.uses_output_file &&
      (reading.convention.output == Output::kBoard || !reading.holds_an_answer)) {
    reading.convention.output = Output::kBoards;
    reading.convention.pattern.clear();
  }
  if (!reading.holds_an_answer && !source.is_method())
    reading.failure = {Status::kUnreadable,
                       fmt::format("its function {} returns no answer", *source.function()),
                       "Add a main program that reads N and prints the answer."};
  adopt(reading, made.solver);
  return made;
}

// A program that takes input is judged as a program, whatever functions it also has.
Attempted as_program_or_function(Executor& executor, const Solver& declared,
                                 const SourceBuild& source, const ConventionChoice& choice,
                                 const Settings& limits) {
  const bool may_drive = source.function() && !choice.strict &&
                         choice.input.value_or(Input::kFunction) == Input::kFunction;
  if (may_drive && (choice.input || !source.has_main()))
    return as_function(executor, declared, source, choice, false, limits);
  Solver built = declared;
  source.build_program(built);
  Attempted program = probed(executor, std::move(built), choice, limits);
  if (!may_drive || program.discovery.takes_input ||
      (program.failure_to_start() && seems_to_take_input(source.project().code)))
    return program;
  // A main program that ignores its input only shows the function at work.
  Attempted function =
      as_function(executor, declared, source.copy(), choice, program.discovery.has_printed, limits);
  const bool works = !function.solver.info.failure && function.discovery.reading.follows_n;
  const bool neither_builds = program.fails_to_build && function.fails_to_build;
  return works || (!program.discovery.has_printed && !neither_builds) ? function : program;
}

// Other sites start a new process for each call of a function.
Solver as_its_judge_calls_it(Executor& executor, Attempted made, const Settings& limits) {
  const Convention* convention = made.solver.convention();
  if (convention != nullptr && !made.solver.info.failure && !made.solver.info.never_answered &&
      (made.is_for_leetcode || convention->input == Input::kCases ||
       convention->input == Input::kUntilZero))
    made.solver.info.failure = failure_with_several_sizes(executor, made.solver, limits);
  return made.solver;
}

}  // namespace

void build_and_find_convention(Solver& solver, const SolverSpec& spec, const Language* language,
                               Builds& builds, const Settings& limits) {
  if (language == nullptr) {
    const fs::path folder = builds.new_folder();
    solver.info.source->checksum = checksum_of_file(spec.target);
    solver.code = Program{.run = {"{file}"},
                          .folder = folder,
                          .placeholders = {{"build", folder}, {"file", fs::absolute(spec.target)}}};
    solver = as_its_judge_calls_it(
        builds.executor(), probed(builds.executor(), solver, spec.convention, limits), limits);
    return;
  }
  const SourceBuild source(spec, *language, builds);
  if (spec.convention.input == Input::kFunction && !source.function())
    throw UserError(
        "{} has no function such as totalNQueens, solveNQueens or solution; rename it, or choose "
        "another input",
        spec.target);
  const Attempted made =
      as_program_or_function(builds.executor(), solver, source, spec.convention, limits);
  solver = as_its_judge_calls_it(builds.executor(), made, limits);
  note_incompatibilities(solver, source.project(), *language, made.failure_to_start());
}

}  // namespace qb

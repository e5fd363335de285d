#include "model/solver.hpp"

#include <algorithm>
#include <array>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {

std::string fill_in(std::string_view text, const Placeholders& placeholders) {
  std::string filled;
  for (std::size_t close = 0; (close = text.find('}')) != std::string_view::npos;) {
    const std::size_t open = text.rfind('{', close);
    const auto found =
        open == std::string_view::npos
            ? placeholders.end()
            : placeholders.find(std::string(text.substr(open + 1, close - open - 1)));
    if (found == placeholders.end()) {
      filled += text.substr(0, close + 1);
    } else {
      filled.append(text.substr(0, open)).append(found->second);
    }
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

CommandLine fill_in(const CommandLine& line, const Placeholders& placeholders) {
  CommandLine filled = line;
  for (std::string& word : filled) word = fill_in(word, placeholders);
  return filled;
}

bool mentions(const CommandLine& line, std::string_view placeholder) {
  return std::ranges::any_of(
      line, [&](const std::string& word) { return word.find(placeholder) != std::string::npos; });
}

std::vector<CommandLine> build_steps(const Program& program) {
  std::vector<CommandLine> steps = program.build;
  for (CommandLine& step : steps) step = fill_in(step, program.placeholders);
  return steps;
}

std::string shell_line(const CommandLine& line) {
  CommandLine words = line;
  for (std::string& word : words) word = shell_word(word);
  return join(words, " ");
}

std::string name_of(ParameterType type) {
  return std::array{"integer", "real", "boolean", "text"}.at(static_cast<std::size_t>(type));
}

Solver command_solver(const SolverSpec& spec) {
  const Program& program = spec.command;
  return {.name = spec.name,
          .abilities = {.counts = spec.task == Task::kCount,
                        .finds = spec.task == Task::kFind,
                        .enumerates = spec.task == Task::kEnumerate,
                        .threaded = mentions(program.run, "{threads}"),
                        .randomised = mentions(program.run, "{seed}"),
                        .takes_queens = spec.takes_queens},
          .code = program,
          .origin = {spec.place},
          .info = {shell_line(fill_in(program.run, program.placeholders))}};
}

void apply_convention(const Convention& convention, Solver& solver) {
  // Past these sizes, the output would take gigabytes.
  constexpr std::uint32_t kMaxListedN = 15;
  constexpr std::uint32_t kMaxDrawnN = 5000;

  solver.program()->convention = convention;
  solver.info.description = describe(convention);
  Abilities& can = solver.abilities;
  can.enumerates = convention.output == Output::kBoards;
  can.finds = convention.output != Output::kCount;
  can.threaded = mentions(convention.arguments, "{threads}");
  can.randomised = mentions(convention.arguments, "{seed}");
  can.counts = !can.finds || can.enumerates || convention.has_total();
  if (convention.notation.is_grid() || convention.notation.kind == Notation::Kind::kDrawing)
    can.max_n = kMaxDrawnN;
  if (convention.notation.kind == Notation::Kind::kChess) can.max_n = 26;
  if (can.enumerates) can.max_n = kMaxListedN;
  if (can.finds && can.counts) can.max_n = std::min(can.max_n, kMaxCountN);
  if (convention.input == Input::kFixed) can.min_n = can.max_n = convention.fixed_n;
}

std::string introduction(const Solver& solver) {
  const Convention* convention = solver.convention();
  return fmt::format("{} {}{}", solver.name, solver.info.description,
                     convention != nullptr && !solver.info.failure
                         ? "\n  as flags:  " + flags_for(*convention)
                         : "");
}

Settings with_allowance(Settings settings, const Allowance& allowance) {
  const auto& [timeout, memory] = allowance;
  settings.timeout = settings.timeout * timeout.factor + timeout.extra;
  if (memory.factor != 1 || memory.extra != 0)
    settings.memory = static_cast<std::uint64_t>(std::min(
        1e18, static_cast<double>(settings.memory_limit()) * memory.factor + memory.extra));
  return settings;
}

Task own_task(const Solver& solver) {
  return *std::ranges::find_if(kTasks, [&](Task task) { return solver.does(task); });
}

CommandLine command_line_for(const Program& program, const Problem& problem) {
  Placeholders placeholders = program.placeholders;
  placeholders["n"] = std::to_string(problem.n);
  placeholders["threads"] = std::to_string(problem.threads);
  placeholders["seed"] = std::to_string(problem.seed);
  CommandLine line = fill_in(program.run, placeholders);
  if (!program.convention) return line;
  const CommandLine& arguments = program.convention->arguments;
  if (program.convention->input == Input::kArgument && !passes_n(arguments))
    line.push_back(placeholders["n"]);
  std::ranges::copy(fill_in(arguments, placeholders), std::back_inserter(line));
  return line;
}

std::optional<std::string> why_unsupported(const Solver& solver, const Problem& problem) {
  // Nothing is known of what a program does if it never got as far as an answer.
  if (!solver.does(problem.task) && !solver.info.never_answered) {
    return fmt::format("{} does not do the task '{}'{}", solver.name, name_of(problem.task),
                       solver.info.source ? ": it " + solver.info.description : "");
  }
  if (const auto& constraints = problem.constraints) {
    const auto refusal = [&](const char* what) {
      return fmt::format("{} does not take {}", solver.name, what);
    };
    if (!constraints->queens.empty() && !solver.abilities.takes_queens)
      return refusal("placed queens");
    if (!constraints->blocks.empty() && !solver.abilities.takes_blocks)
      return refusal("blocked squares");
    if (constraints->has_diagonals() && !solver.abilities.takes_diagonals)
      return refusal("excluded diagonals");
    if (solver.program() != nullptr && constraints->has_two_queens_in_a_row())
      return refusal("two queens in one row, which its input cannot express");
  }
  if (problem.n < solver.abilities.min_n || problem.n > solver.abilities.max_n) {
    if (solver.abilities.min_n == solver.abilities.max_n)
      return fmt::format("{} is fixed at N = {}", solver.name, solver.abilities.min_n);
    return fmt::format("{} takes N from {} to {}", solver.name, grouped(solver.abilities.min_n),
                       grouped(solver.abilities.max_n));
  }
  return std::nullopt;
}

std::string checked_value(const ParameterInfo& parameter, const std::string& text) {
  std::string value = parameter.choices.empty()
                          ? text
                          : parameter.choices[choose(text, parameter.choices, "value")];
  switch (parameter.type) {
    case ParameterType::kInteger:
      return std::to_string(parse_integer(value));
    case ParameterType::kReal:
      return fmt::format("{}", parse_real(value));
    case ParameterType::kBoolean:
      return parse_boolean(value) ? "true" : "false";
    case ParameterType::kText:
      break;
  }
  return value;
}

void set_parameter(const Solver& solver, const std::string& name, const std::string& text,
                   Parameters& parameters) {
  if (solver.abilities.parameters.empty()) {
    throw UserError("unknown parameter {}: {} takes no parameters; remove it", quote(name),
                    solver.name);
  }
  const std::vector<std::string> names =
      names_in(solver.abilities.parameters, &ParameterInfo::name);
  const ParameterInfo& parameter =
      solver.abilities
          .parameters[with_context(solver.name, [&] { return choose(name, names, "parameter"); })];
  std::string value = with_context(parameter.name, [&] { return checked_value(parameter, text); });
  if (!parameters.emplace(parameter.name, std::move(value)).second) {
    throw UserError("the parameter {} is given twice; keep one", quote(name));
  }
}

}  // namespace qb

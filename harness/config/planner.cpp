#include "config/planner.hpp"

#include <array>
#include <set>

#include "util/text.hpp"

namespace qb {
namespace {

// Resolves the solvers that a benchmark names.
struct LabelledSolver {
  std::string label;
  const Solver* solver = nullptr;
  Parameters parameters = {};
  std::string sweep = {};
};

bool has_parameter(const Solver& solver, const std::string& name,
                   std::optional<ParameterType> type = {}) {
  return std::ranges::any_of(solver.parameters, [&](const ParameterInfo& each) {
    return canonical(each.name) == canonical(name) && type.value_or(each.type) == each.type;
  });
}

// With each range of an integer parameter written out.
std::vector<std::string> values_of(const ParameterChoice& given, const Solver& solver) {
  std::vector<std::string> values;
  for (const std::string& text : given.values) {
    if (text.find("..") == std::string::npos ||
        !has_parameter(solver, given.name.text, ParameterType::kInteger)) {
      values.push_back(text);
      continue;
    }
    std::vector<std::uint64_t> numbers;
    with_context(given.name.place, [&] { add_numbers(text, numbers); });
    for (const std::uint64_t number : numbers) values.push_back(std::to_string(number));
    check_case_limit(values.size(), given.name.place);
  }
  return values;
}

// One for each combination of its parameters' values.
std::vector<LabelledSolver> labelled(const SolverChoice& choice, const Solver& solver,
                                     const BenchmarkConfig& benchmark) {
  std::vector<ParameterChoice> parameters = choice.parameters;
  for (const ParameterChoice& shared : benchmark.parameters) {
    if (!has_parameter(solver, shared.name.text)) continue;
    std::erase_if(parameters, [&](const ParameterChoice& each) {
      return canonical(each.name.text) == canonical(shared.name.text);
    });
    parameters.push_back(shared);
  }
  const std::string label = choice.label ? choice.label->text : solver.name;
  std::vector<LabelledSolver> members{{label, &solver, {}, solver.sweep}};
  for (const ParameterChoice& given : parameters) {
    const std::vector<std::string> values = values_of(given, solver);
    check_case_limit(members.size() * values.size() * benchmark.boards.size(), given.name.place);
    std::vector<LabelledSolver> combined;
    for (const LabelledSolver& earlier : members) {
      for (const std::string& value : values) {
        LabelledSolver& member = combined.emplace_back(earlier);
        with_context(given.name.place,
                     [&] { set_parameter(solver, given.name.text, value, member.parameters); });
        if (values.size() == 1) continue;
        member.label += fmt::format(" {}={}", given.name.text, value);
        if (member.sweep.empty()) member.sweep = label;
      }
    }
    members = std::move(combined);
  }
  return members;
}

bool stands_for_several(const SolverChoice& choice, const Registry& registry) {
  return registry.find(choice.name.text) == nullptr &&
         (is_pattern(choice.name.text) ||
          std::ranges::count(registry.all(), choice.name.text, &Solver::sweep) != 0);
}

std::vector<const Solver*> matching(const SolverChoice& choice, Task task,
                                    const Registry& registry) {
  if (choice.label) {
    throw UserError("{}: a pattern cannot have one label; remove it, or name one solver",
                    choice.label->place);
  }
  std::vector<const Solver*> solvers;
  for (const Solver& solver : registry.all()) {
    // A source that does another task is reported as such, and does not vanish.
    if ((solver.does(task) || solver.source) && matches(choice.name.text, solver))
      solvers.push_back(&solver);
  }
  if (solvers.empty()) {
    throw UserError("{}: no solver that does the task '{}' matches {}; see `qbench list`",
                    choice.name.place, name_of(task), quote(choice.name.text));
  }
  return solvers;
}

// In the order written. A pattern adds the solvers that do the task and are not in the list yet.
std::vector<LabelledSolver> resolve_solvers(const BenchmarkConfig& benchmark,
                                            const Registry& registry) {
  const auto named = [&](const SolverChoice& choice) {
    return labelled(
        choice, *with_context(choice.name.place, [&] { return &registry.at(choice.name.text); }),
        benchmark);
  };
  std::set<std::string> labels;
  for (const SolverChoice& choice : benchmark.solvers) {
    if (stands_for_several(choice, registry)) continue;
    for (const LabelledSolver& member : named(choice)) {
      const std::string& label = member.label;
      if (labels.insert(label).second) continue;
      throw UserError(
          "{}: {} is listed twice; remove one, or in a config give one a label: "
          "{{name: {}, label: again}}",
          choice.name.place, quote(label), choice.name.text);
    }
  }
  std::vector<LabelledSolver> members;
  for (const SolverChoice& choice : benchmark.solvers) {
    if (!stands_for_several(choice, registry)) {
      std::ranges::move(named(choice), std::back_inserter(members));
      continue;
    }
    for (const Solver* solver : matching(choice, benchmark.task, registry)) {
      const auto is_swept = [&](const LabelledSolver& each) { return each.sweep == solver->name; };
      if (labels.contains(solver->name) ||
          (!solver->parameters.empty() && std::ranges::any_of(members, is_swept)))
        continue;
      for (LabelledSolver& member : labelled(choice, *solver, benchmark)) {
        if (labels.insert(member.label).second) members.push_back(std::move(member));
      }
    }
  }
  return members;
}

// The member that `name` means, by label or else by solver; null if there is none.
const LabelledSolver* find_labelled(const std::vector<LabelledSolver>& members,
                                    std::string_view name) {
  const auto closeness = [&](const LabelledSolver& each) {
    if (each.label == name) return 3;
    if (each.sweep == name) return 1;
    if (canonical(each.label) == canonical(name)) return 2;
    return canonical(each.solver->name) == canonical(name) ? 1 : 0;
  };
  const auto best = std::ranges::max_element(members, {}, closeness);
  return best != members.end() && closeness(*best) > 0 ? &*best : nullptr;
}

// Throws a UserError if two commands of the plan differ in their builds alone. All builds run
// before any case, so both would be judged by the program of the last.
void refuse_clashing_builds(const Plan& plan, const Registry& registry) {
  std::set<std::string> seen;
  std::map<CommandLine, const Solver*> by_run;
  for (const Case& each : plan.cases) {
    if (!each.is_command || !seen.insert(each.solver).second) continue;
    const Solver& solver = registry.at(each.solver);
    const Program& program = *solver.program;
    if (program.build.empty() || mentions(program.run, "{build}")) continue;
    const Solver& first =
        *by_run.try_emplace(fill_in(program.run, program.placeholders), &solver).first->second;
    if (build_steps(*first.program) == build_steps(program)) continue;
    throw UserError(
        "{}: {} and {} are built differently but run the same program, so one build would replace "
        "the other; build into \"{{build}}\" and run from there, as in \"{{build}}/a.out\"",
        solver.origin, quote(first.name), quote(solver.name));
  }
}

template <class Values>
std::set<std::uint64_t> ordered(const Values& values) {
  return {values.begin(), values.end()};
}

// Each case is compared with the baseline's case of the same threads and seed, or the nearest.
void link_to_baseline(std::vector<Case>& cases, std::size_t first, const std::string& label) {
  std::map<std::uint32_t, std::map<std::uint64_t, std::size_t>> candidates;
  for (std::size_t index = first; index < cases.size(); ++index) {
    const Problem& problem = cases[index].problem;
    if (cases[index].label == label) candidates[problem.threads][problem.seed] = index;
  }
  const auto same_or_first = [](const auto& map, auto key) -> const auto& {
    return map.contains(key) ? map.at(key) : map.begin()->second;
  };
  for (Case& each : std::span(cases).subspan(first)) {
    each.baseline =
        same_or_first(same_or_first(candidates, each.problem.threads), each.problem.seed);
  }
}

class Planner {
 public:
  Planner(const Config& config, const Selection& selection)
      : plan_{config.name, config.formats, {}, {}, config.warnings},
        selection_(selection),
        selected_sizes_(ordered(selection.sizes)) {}

  void add(const BenchmarkConfig& config, std::vector<LabelledSolver> members) {
    Benchmark benchmark{config.name, config.task, baseline_of(config, members), config.settings};
    for (const LabelledSolver& each : members) labels_.insert(each.label);
    const bool gated = config.settings.max_ratio.has_value();
    if (gated && members.size() < 2)
      throw UserError("{}: max_ratio needs a solver to compare with the baseline; list two or more",
                      config.place);
    if (std::ranges::count_if(members,
                              [&](const LabelledSolver& each) { return is_selected(each); }) == 0 ||
        selection_.task.value_or(config.task) != config.task)
      return;
    // A gate keeps its baseline, or it could only pass.
    std::erase_if(members, [&](const LabelledSolver& each) {
      return !is_selected(each) && !(gated && each.label == benchmark.baseline);
    });
    if (std::ranges::count(members, benchmark.baseline, &LabelledSolver::label) == 0) {
      benchmark.baseline = members.front().label;
    }
    const std::size_t cases_before = plan_.cases.size();
    for (Case board : config.boards) {
      if (!selected_sizes_.empty() && !selected_sizes_.contains(board.problem.n)) continue;
      const std::size_t first = plan_.cases.size();
      board.benchmark = plan_.benchmarks.size();
      for (const LabelledSolver& member : members) add_cases(config, member, board);
      link_to_baseline(plan_.cases, first, benchmark.baseline);
    }
    if (plan_.cases.size() > cases_before) plan_.benchmarks.push_back(std::move(benchmark));
  }

  Plan finish() {
    const auto refuse = [&](const char* flag, const std::string& name) {
      throw UserError("{}: no benchmark has the solver {}; {}", flag, quote(name),
                      suggest(name, {labels_.begin(), labels_.end()}));
    };
    for (const std::string& pattern : selection_.solvers) {
      if (!used_patterns_.contains(pattern)) refuse("--solver", pattern);
    }
    if (selection_.baseline && !used_baseline_) refuse("--baseline", *selection_.baseline);
    if (plan_.cases.empty()) {
      throw UserError(
          "--solver, --n and --task select no case of this config; see its cases with "
          "--dry-run alone");
    }
    return std::move(plan_);
  }

 private:
  std::string baseline_of(const BenchmarkConfig& config,
                          const std::vector<LabelledSolver>& members) {
    const LabelledSolver* baseline =
        config.baseline ? find_labelled(members, config.baseline->text) : members.data();
    if (baseline == nullptr) {
      throw UserError("{}: the baseline {} is not among this benchmark's solvers; {}",
                      config.baseline->place, quote(config.baseline->text),
                      suggest(config.baseline->text, names_in(members, &LabelledSolver::label)));
    }
    const LabelledSolver* chosen =
        selection_.baseline ? find_labelled(members, *selection_.baseline) : nullptr;
    used_baseline_ = used_baseline_ || chosen != nullptr;
    return (chosen != nullptr ? chosen : baseline)->label;
  }

  bool is_selected(const LabelledSolver& member) {
    bool selected = selection_.solvers.empty();
    for (const std::string& pattern : selection_.solvers) {
      if (!matches(pattern, member.label) && member.sweep != pattern &&
          !matches(pattern, *member.solver))
        continue;
      used_patterns_.insert(pattern);
      selected = true;
    }
    return selected;
  }

  // A solver that ignores threads or seeds would only repeat itself, so it gets one case.
  void add_cases(const BenchmarkConfig& config, const LabelledSolver& member, Case each) {
    const Solver& solver = *member.solver;
    each.label = member.label;
    each.solver = solver.name;
    each.sweep = member.sweep;
    each.is_command = solver.program.has_value();
    each.problem.parameters = member.parameters;
    for (const std::uint64_t threads :
         solver.threaded ? ordered(config.threads) : ordered(std::array{1U})) {
      for (const std::uint64_t seed :
           ordered(std::span(config.seeds).first(solver.randomised ? config.seeds.size() : 1))) {
        check_case_limit(plan_.cases.size() + 1, config.place);
        each.problem.threads = static_cast<std::uint32_t>(threads);
        each.problem.seed = seed;
        plan_.cases.push_back(each);
      }
    }
  }

  Plan plan_;
  const Selection& selection_;
  std::set<std::uint64_t> selected_sizes_;
  std::set<std::string> labels_;
  std::set<std::string> used_patterns_;
  bool used_baseline_ = false;
};

}  // namespace

Plan make_plan(const Config& config, const Registry& registry, const Selection& selection) {
  Planner planner(config, selection);
  for (const BenchmarkConfig& each : config.benchmarks)
    planner.add(each, resolve_solvers(each, registry));
  Plan plan = planner.finish();
  refuse_clashing_builds(plan, registry);
  for (const ParameterChoice& shared : config.benchmarks.front().parameters) {
    if (std::ranges::none_of(plan.cases, [&](const Case& each) {
          return has_parameter(registry.at(each.solver), shared.name.text);
        }))
      throw UserError("{}: none of the solvers has the parameter {}; see `qbench list`",
                      shared.name.place, quote(shared.name.text));
  }
  std::set<std::string> seen;
  for (const Case& each : plan.cases) {
    if (!seen.insert(each.solver).second) continue;
    const Solver& solver = registry.at(each.solver);
    plan.solvers.push_back({solver.name, solver.description, solver.source,
                            solver.program ? solver.program->convention : std::nullopt});
  }
  return plan;
}

}  // namespace qb

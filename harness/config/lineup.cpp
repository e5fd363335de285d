#include "config/lineup.hpp"

#include <set>

#include "process/resources.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

bool has_parameter(const Solver& solver, const std::string& name,
                   std::optional<ParameterType> type = {}) {
  return std::ranges::any_of(solver.abilities.parameters, [&](const ParameterInfo& each) {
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
std::vector<Member> labelled(const SolverChoice& choice, const Solver& solver,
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
  std::vector<Member> members{{label, &solver, {}, solver.origin.sweep, choice.namesake}};
  for (const ParameterChoice& given : parameters) {
    const std::vector<std::string> values = values_of(given, solver);
    check_case_limit(members.size() * values.size() * benchmark.boards.size(), given.name.place);
    std::vector<Member> combined;
    for (const Member& earlier : members) {
      for (const std::string& value : values) {
        Member& member = combined.emplace_back(earlier);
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
          std::ranges::count(registry.all(), choice.name.text,
                             [](const Solver& each) { return each.origin.sweep; }) != 0);
}

// A source that does another task is reported as such, and does not vanish.
bool suits(const Solver& solver, Task task) {
  return solver.does(task) || solver.is_program_file();
}

std::vector<const Solver*> matching(const SolverChoice& choice, std::optional<Task> task,
                                    const Registry& registry) {
  if (choice.label) {
    throw UserError("{}: a pattern cannot have one label; remove it, or name one solver",
                    choice.label->place);
  }
  std::vector<const Solver*> solvers;
  for (const Solver& solver : registry.all()) {
    if ((!task || suits(solver, *task)) && matches(choice.name.text, solver))
      solvers.push_back(&solver);
  }
  if (solvers.empty()) {
    throw UserError("{}: no solver {}matches {}; see `qbench list`", choice.name.place,
                    task ? "that does the task '" + name_of(*task) + "' " : "",
                    quote(choice.name.text));
  }
  return solvers;
}

// In the order written. A pattern adds the solvers that do the task and are not in the list yet.
std::vector<Member> resolve_solvers(const std::vector<SolverChoice>& choices,
                                    const BenchmarkConfig& benchmark, const Registry& registry) {
  const auto named = [&](const SolverChoice& choice) {
    return labelled(
        choice, *with_context(choice.name.place, [&] { return &registry.at(choice.name.text); }),
        benchmark);
  };
  std::set<std::string> labels;
  for (const SolverChoice& choice : choices) {
    if (stands_for_several(choice, registry)) continue;
    for (const Member& member : named(choice)) {
      const std::string& label = member.label;
      if (labels.insert(label).second) continue;
      throw UserError(
          "{}: {} is listed twice; remove one, or in a config give one a label: "
          "{{name: {}, label: again}}",
          choice.name.place, quote(label), choice.name.text);
    }
  }
  std::vector<Member> members;
  for (const SolverChoice& choice : choices) {
    if (!stands_for_several(choice, registry)) {
      std::ranges::move(named(choice), std::back_inserter(members));
      continue;
    }
    for (const Solver* solver : matching(choice, benchmark.task, registry)) {
      const auto is_swept = [&](const Member& each) { return each.sweep == solver->name; };
      if (labels.contains(solver->name) ||
          (!solver->abilities.parameters.empty() && std::ranges::any_of(members, is_swept)))
        continue;
      for (Member& member : labelled(choice, *solver, benchmark)) {
        member.is_named = false;
        if (labels.insert(member.label).second) members.push_back(std::move(member));
      }
    }
  }
  return members;
}

// The member that `name` means, by label or else by solver; null if there is none.
const Member* find_labelled(const std::vector<Member>& members, std::string_view name) {
  const auto closeness = [&](const Member& each) {
    if (each.label == name) return 3;
    if (each.sweep == name) return 1;
    if (canonical(each.label) == canonical(name)) return 2;
    return canonical(each.solver->name) == canonical(name) ? 1 : 0;
  };
  const auto best = std::ranges::max_element(members, {}, closeness);
  return best != members.end() && closeness(*best) > 0 ? &*best : nullptr;
}

// Under a gate, each solver of a new library must face its own old version, and not the first one.
std::vector<Lineup> paired_by_name(const Lineup& whole, std::size_t entrants) {
  std::map<std::optional<std::string>, std::vector<Member>> groups;
  for (const Member& member : whole.members) groups[member.namesake].push_back(member);
  if (!whole.benchmark.settings.max_ratio || entrants < 2 ||
      groups.size() - groups.count(std::nullopt) < 2)
    return {whole};
  std::vector<Lineup> pairs;
  for (const auto& [suffix, members] : groups) {
    if (!suffix || members.size() < 2)
      throw UserError(
          "with files of several solvers, --max-ratio gates each against its namesake in another "
          "file, and {} has no namesake; choose the pairs in a config",
          members.front().label);
    if (const auto task = whole.benchmark.task; task && !members.front().solver->does(*task))
      continue;
    pairs.emplace_back(whole.benchmark, members).benchmark.name += *suffix;
  }
  return pairs.empty() ? std::vector{whole} : pairs;
}

// Applies the selection to each benchmark, and notices a name in it that none of them has.
class Selector {
 public:
  explicit Selector(const Selection& selection)
      : selection_(selection), sizes_(selection.sizes.begin(), selection.sizes.end()) {}

  // Returns whether any of the benchmark is left.
  bool apply(Lineup& lineup) {
    auto& [benchmark, members, baseline] = lineup;
    baseline = baseline_of(lineup);
    for (const Member& each : members) labels_.insert(each.label);
    const bool gated = benchmark.settings.max_ratio.has_value();
    if (gated && members.size() < 2)
      throw UserError("{}: max_ratio needs a solver to compare with the baseline; list two or more",
                      benchmark.place);
    bool has_any = false;
    // A gate keeps its baseline, or it could only pass.
    std::erase_if(members, [&](const Member& each) {
      const bool selected = is_selected(each);
      has_any = has_any || selected;
      return !selected && !(gated && each.label == lineup.baseline);
    });
    std::erase_if(benchmark.boards, [&](const Case& board) {
      return !sizes_.empty() && !sizes_.contains(board.problem.n);
    });
    return has_any && (!selection_.task || selection_.task == benchmark.task) &&
           (sizes_.empty() || !benchmark.boards.empty());
  }

  void refuse_unused_names() const {
    const auto refuse = [&](const char* flag, const std::string& name) {
      throw UserError("{}: no benchmark has the solver {}; {}", flag, quote(name),
                      suggest(name, {labels_.begin(), labels_.end()}));
    };
    for (const std::string& pattern : selection_.solvers) {
      if (!used_patterns_.contains(pattern)) refuse("--solver", pattern);
    }
    if (selection_.baseline && !used_baseline_) refuse("--baseline", *selection_.baseline);
  }

 private:
  std::string baseline_of(const Lineup& lineup) {
    const std::optional<Located>& given = lineup.benchmark.baseline;
    const Member* baseline =
        given ? find_labelled(lineup.members, given->text) : lineup.members.data();
    if (baseline == nullptr) {
      throw UserError("{}: the baseline {} is not among this benchmark's solvers; {}", given->place,
                      quote(given->text),
                      suggest(given->text, names_in(lineup.members, &Member::label)));
    }
    const Member* chosen =
        selection_.baseline ? find_labelled(lineup.members, *selection_.baseline) : nullptr;
    used_baseline_ = used_baseline_ || chosen != nullptr;
    return (chosen != nullptr ? chosen : baseline)->label;
  }

  bool is_selected(const Member& member) {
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

  const Selection& selection_;
  std::set<std::uint64_t> sizes_;
  std::set<std::string> labels_;
  std::set<std::string> used_patterns_;
  bool used_baseline_ = false;
};

// All builds run before any case, so two commands that differ in their builds alone would both be
// judged by the program of the last.
void refuse_clashing_builds(const std::set<const Solver*>& solvers) {
  std::map<CommandLine, const Solver*> by_run;
  for (const Solver* solver : solvers) {
    if (!solver->is_command()) continue;
    const Program& program = *solver->program();
    if (program.build.empty() || mentions(program.run, "{build}")) continue;
    const Solver& first =
        *by_run.try_emplace(fill_in(program.run, program.placeholders), solver).first->second;
    if (build_steps(*first.program()) == build_steps(program)) continue;
    throw UserError(
        "{}: {} and {} are built differently but run the same program, so one build would replace "
        "the other; build into \"{{build}}\" and run from there, as in \"{{build}}/a.out\"",
        solver->origin.place, quote(first.name), quote(solver->name));
  }
}

// A plugin's threads can share cores, but a program cannot be given cores that do not exist.
void check_threads(const Lineup& lineup) {
  const std::uint64_t most = std::ranges::max(lineup.benchmark.threads);
  if (!lineup.benchmark.gives_cores || most <= usable_cores()) return;
  const std::string problem =
      fmt::format("{} threads are more than the {} that qbench may use here", most,
                  plural(usable_cores(), "core"));
  if (std::ranges::any_of(lineup.members,
                          [](const Member& each) { return each.solver->is_program_file(); }))
    throw UserError("{}: {}; ask for at most {}", lineup.benchmark.place, problem, usable_cores());
  log_warning(problem + ", so they take turns");
}

void refuse_unknown_parameter(const Located& name, const std::set<const Solver*>& solvers) {
  std::set<std::string> known;
  for (const Solver* solver : solvers) {
    if (has_parameter(*solver, name.text)) return;
    for (const ParameterInfo& each : solver->abilities.parameters) known.insert(each.name);
  }
  throw UserError("{}: none of the solvers has the parameter {}; {}", name.place, quote(name.text),
                  known.empty() ? "they take no parameters, so remove it"
                                : suggest(name.text, {known.begin(), known.end()}));
}

}  // namespace

std::set<std::string> selected_benchmarks(const Selection& selection,
                                          const std::vector<std::string>& names) {
  if (selection.benchmarks.empty()) return {names.begin(), names.end()};
  std::set<std::string> selected;
  for (const std::string& pattern : selection.benchmarks) {
    const auto is_meant = [&](const std::string& name) { return matches(pattern, name); };
    if (std::ranges::none_of(names, is_meant))
      throw UserError(
          "--benchmark: there is no benchmark {}; {}", quote(pattern),
          names.front().empty() ? "leave this out, or give a config" : suggest(pattern, names));
    std::ranges::copy_if(names, std::inserter(selected, selected.end()), is_meant);
  }
  return selected;
}

std::vector<Lineup> line_up(const Config& config, const std::vector<SolverChoice>& entrants,
                            const Registry& registry, const Selection& selection) {
  Selector selector(selection);
  std::vector<Lineup> lineups;
  std::set<const Solver*> solvers;
  const std::set<std::string> names =
      selected_benchmarks(selection, names_in(config.benchmarks, &BenchmarkConfig::name));
  for (const BenchmarkConfig& benchmark : config.benchmarks) {
    const auto& choices = benchmark.solvers.empty() ? entrants : benchmark.solvers;
    if (choices.empty() || !names.contains(benchmark.name)) continue;
    for (Lineup& lineup : paired_by_name({benchmark, resolve_solvers(choices, benchmark, registry)},
                                         config.entrants.size())) {
      if (!selector.apply(lineup)) continue;
      check_threads(lineup);
      for (const Member& member : lineup.members) solvers.insert(member.solver);
      lineups.push_back(std::move(lineup));
    }
  }
  selector.refuse_unused_names();
  if (lineups.empty() && (!selection.solvers.empty() || !selection.sizes.empty() || selection.task))
    throw UserError(
        "the flags select no case of this config; see its cases with --dry-run "
        "alone");
  refuse_clashing_builds(solvers);
  for (const ParameterChoice& shared : config.benchmarks.front().parameters)
    refuse_unknown_parameter(shared.name, solvers);
  return lineups;
}

Lineup with_task(Lineup lineup, Task task, const std::vector<std::uint64_t>& sizes) {
  lineup.benchmark.task = task;
  lineup.benchmark.name.insert(0, name_of(task));
  lineup.benchmark.boards = boards_of_sizes(task, sizes);
  std::erase_if(lineup.members,
                [&](const Member& each) { return !each.is_named && !suits(*each.solver, task); });
  return lineup;
}

}  // namespace qb

#include "bench/solvers.hpp"

#include <elf.h>
#include <unistd.h>

#include "exec/solver_files.hpp"
#include "source/project_files.hpp"
#include "source/source_build.hpp"
#include "trial/probes.hpp"
#include "trial/stored_answers.hpp"
#include "util/checksum.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

using Kind = SolverSpec::Kind;

bool names_a_file(const std::string& word, const Registry& registry) {
  std::error_code absent;
  return registry.find(word) == nullptr &&
         (fs::exists(word, absent) ||
          (!is_pattern(word) && word.find_first_of("./") != std::string::npos));
}

void refuse_unless_runnable(const fs::path& file, const std::vector<Language>& languages) {
  const std::string start = start_of(file, 4);
  if (language_of(file, languages) != nullptr || extension_of(file) == "so") return;
  if (start != ELFMAG && !start.starts_with("#!"))
    throw UserError(
        "{} is no executable, and its extension is none of {}; rename it, or add its language to a "
        "config's `languages`",
        file.string(), known_extensions(languages));
  if (access(file.c_str(), X_OK) != 0)
    throw UserError("{0} may not be executed; run `chmod +x {0}`", shell_word(file.string()));
}

void open_project(SolverSpec& spec, const std::vector<Language>& languages) {
  const fs::path root = (fs::absolute(spec.target) / "").lexically_normal().parent_path();
  const Submission project =
      with_context(spec.target + " is no project, or is a class for `qbench grade`", [&] {
        return submission_of(files_below(spec.target), spec.target, languages,
                             spec.convention.encoding);
      });
  if (spec.name.empty()) spec.name = name_text(root.filename().string());
  spec.target = project.file;
  spec.own_files = project.files;
}

// A file without a name of its own is named by its path where two have one file name.
void name_files(std::vector<SolverSpec>& specs) {
  std::map<fs::path, std::set<std::string>> paths;
  const auto is_unnamed = [](const SolverSpec& each) {
    return each.kind == Kind::kFile && each.name.empty();
  };
  for (const SolverSpec& each : specs) {
    if (is_unnamed(each)) paths[fs::path(each.target).filename()].insert(each.target);
  }
  for (SolverSpec& each : specs) {
    const fs::path name = fs::path(each.target).filename();
    if (is_unnamed(each))
      each.name = name_text(paths[name].size() > 1 ? each.target : name.string());
  }
}

// Without repeats. It holds one empty choice if none is for this language.
std::vector<BuildChoice> choices_for(const Language& language,
                                     const std::vector<BuildChoice>& all) {
  std::vector<BuildChoice> own;
  for (const BuildChoice& each : all) {
    if ((each.language.empty() || each.language == language.name) &&
        std::ranges::count(own, each.value, &BuildChoice::value) == 0)
      own.push_back(each);
  }
  own.resize(std::max<std::size_t>(own.size(), 1));
  return own;
}

// One for each compiler and set of flags.
std::vector<SolverSpec> variants_of(const SolverSpec& spec,
                                    const std::vector<Language>& languages) {
  const Language* language = language_of(spec.target, languages);
  if (spec.kind != Kind::kFile || language == nullptr) return {spec};
  const std::vector<BuildChoice> compilers = choices_for(*language, spec.build.compilers);
  const std::vector<BuildChoice> flag_sets = choices_for(*language, spec.build.flags);
  std::vector<SolverSpec> variants;
  for (const BuildChoice& compiler : compilers) {
    for (const BuildChoice& flags : flag_sets) {
      SolverSpec& variant = variants.emplace_back(spec);
      if (compilers.size() > 1) variant.name += " " + compiler.value;
      if (flag_sets.size() > 1)
        variant.name += " " + (flags.value.empty() ? "without flags" : flags.value);
      variant.build = {{flags}, {compiler}};
    }
  }
  return variants;
}

void warn_of_stray_choices(const std::vector<SolverSpec>& entrants,
                           const std::vector<Language>& languages) {
  std::set<std::string> unused;
  for (const SolverSpec& spec : entrants) {
    for (const auto* choices : {&spec.build.flags, &spec.build.compilers})
      std::ranges::copy(names_in(*choices, &BuildChoice::language),
                        std::inserter(unused, unused.end()));
  }
  std::set<std::string> present;
  for (const SolverSpec& spec : entrants) {
    if (const Language* language = language_of(spec.target, languages))
      present.insert(language->name);
  }
  if (unused.erase("") != 0 && present.size() > 1)
    log_warning(
        fmt::format("flags without a language go to every language; for one, write it first, as in "
                    "--flags={}:-O3",
                    *present.begin()));
  std::erase_if(unused, [&](const std::string& name) { return present.contains(name); });
  for (const std::string& name : unused)
    log_warning(
        fmt::format("no source file is in {}, so its flags or its compiler are not used", name));
}

// The library's solvers under the spec's name. A student is graded on the first.
std::vector<Solver> solvers_in(const fs::path& library, const SolverSpec& spec,
                               const Solver& built = {}) {
  std::vector<Solver> solvers =
      list_plugin({.target = library, .place = spec.place}, built.sandbox);
  if (spec.is_submission) solvers.resize(1);
  for (Solver& solver : solvers) {
    solver.name = solvers.size() == 1 ? spec.name : spec.name + "-" + solver.name;
    solver.source = built.source;
    solver.recipe = built.recipe;
    solver.allowance = built.allowance;
  }
  return solvers;
}

}  // namespace

Solvers::Solvers(const Config& config, bool is_dry_run)
    : languages_(config.languages),
      allowances_(config.allowances),
      is_dry_run_(is_dry_run),
      toolchains_(config, builds_) {
  if (!config.roster.empty()) toolchains_.sandbox();
  if (config.entrants.empty() ? config.roster.empty() : config.entrants.front().kind == Kind::kName)
    registry_ = discover_solvers(config.solvers);
  std::vector<SolverSpec> listed = config.solvers;
  std::vector<SolverSpec> named = config.entrants;
  std::erase_if(listed, [](const SolverSpec& each) { return each.kind == Kind::kPlugin; });
  settle(listed);
  settle(named);
  warn_of_stray_choices(named, languages_);
  for (const SolverSpec& spec : listed) declare(spec);
  for (const SolverSpec& spec : named)
    guarded(spec, [&] { std::ranges::move(declare(spec), std::back_inserter(entrants_)); });
}

bool Solvers::guarded(const SolverSpec& spec, const std::function<void()>& action) try {
  if (not_graded.contains(spec.name)) return false;
  action();
  return true;
} catch (const UserError& error) {
  const bool lacks_compiler = dynamic_cast<const MissingCompiler*>(&error) != nullptr;
  if (!spec.is_submission ||
      (dynamic_cast<const MachineFault*>(&error) != nullptr && !lacks_compiler))
    throw;
  if (lacks_compiler) missing_compilers.insert(error.what());
  not_graded[spec.name] = error.what();
  return false;
}

const Language* Solvers::language_for(const SolverSpec& variant) {
  const Language* language = language_of(variant.target, languages_);
  if (language == nullptr || variant.build.compilers.front().value.empty()) return language;
  const std::string& compiler = variant.build.compilers.front().value;
  return &with_other_compilers_
              .try_emplace({language, compiler}, with_compiler(*language, compiler))
              .first->second;
}

// Tells names from files, and refuses what does not exist or cannot run.
void Solvers::settle(std::vector<SolverSpec>& specs) {
  for (SolverSpec& spec : specs) {
    if (spec.kind == Kind::kName && names_a_file(spec.target, registry_)) spec.kind = Kind::kFile;
    if (spec.kind == Kind::kName && !is_pattern(spec.target)) registry_.at(composed(spec.target));
    if (spec.kind != Kind::kFile) continue;
    guarded(spec, [&] {
      if (std::error_code absent; fs::is_directory(spec.target, absent))
        open_project(spec, languages_);
      refuse_unless_runnable(spec.target, languages_);
      for (const SolverSpec& variant : variants_of(spec, languages_)) {
        const Language* language = language_for(variant);
        if (language != nullptr && !is_dry_run_) toolchains_.of(*language);
      }
    });
  }
  name_files(specs);
}

std::vector<SolverChoice> Solvers::declare(const SolverSpec& spec) {
  if (spec.kind == Kind::kName)
    return {{{composed(spec.target), spec.place},
             spec.name.empty() ? std::nullopt : std::optional(Located{spec.name, spec.place})}};
  std::vector<SolverChoice> choices;
  for (const SolverSpec& variant : variants_of(spec, languages_)) {
    for (Solver& solver : spec.kind == Kind::kFile     ? declare_file(variant)
                          : spec.kind == Kind::kPlugin ? list_plugin(spec)
                                                       : std::vector{command_solver(spec)}) {
      if (variant.name != spec.name) solver.sweep = spec.name;
      choices.push_back(
          {.name = {solver.name, spec.place}, .namesake = solver.name.substr(spec.name.size())});
      registry_.add(std::move(solver));
    }
  }
  return choices;
}

std::vector<Solver> Solvers::declare_file(const SolverSpec& spec) {
  const Language* language = language_for(spec);
  if (language == nullptr && extension_of(spec.target) == "so")
    return solvers_in(spec.target, spec);
  // Until its convention shows otherwise, a program may do any task.
  Solver solver{.name = spec.name,
                .description = "reads N from standard input, and prints only the answer",
                .counts = true,
                .finds = true,
                .program = Program(),
                .origin = spec.place,
                .enumerates = true,
                .source = SourceInfo{spec.is_submission ? spec.place : name_text(spec.target)}};
  if (language == nullptr && !is_dry_run_) solver.sandbox = toolchains_.sandbox();
  if (language != nullptr && !is_dry_run_) {
    solver.source->language = language->name;
    if (allowances_.contains(language->name)) solver.allowance = allowances_.at(language->name);
    solver.source->compiler = toolchains_.of(*language).version;
    solver.sandbox = toolchains_.of(*language).sandbox;
    if (is_plugin_source(spec, *language)) {
      const std::optional<fs::path> library = build_plugin(solver, spec, *language, builds_);
      return library ? solvers_in(*library, spec, solver) : std::vector{solver};
    }
  }
  unbuilt_.emplace(spec.name, spec);
  return {solver};
}

std::string Solvers::checksum_of_submission(const std::string& name) const {
  if (!unbuilt_.contains(name)) return "";
  const SolverSpec& spec = unbuilt_.at(name);
  const Language& language = *language_of(spec.target, languages_);
  const ConventionChoice& choice = spec.convention;
  const Allowance& allowance = registry_.at(name).allowance;
  Checksum sum;
  for (const fs::path file : *spec.own_files) {
    sum.add(file.lexically_relative(fs::path(spec.target).parent_path()).native());
    sum.add(checksum_of_file(file));
  }
  for (const CommandLine& line : language.build) sum.add(shell_line(line));
  sum.add(fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {} {} {} {}", spec.place, shell_line(language.run),
      language.driver, registry_.at(name).source->compiler,
      choice.input ? name_of(*choice.input) : "", choice.output ? name_of(*choice.output) : "",
      choice.pattern, choice.strict, choice.only_n, choice.encoding, allowance.timeout.factor,
      allowance.timeout.extra, allowance.memory.factor, allowance.memory.extra));
  return sum.text();
}

bool Solvers::prepare(const Member& member, const BenchmarkConfig& benchmark,
                      bool probes_for_a_table) {
  Solver& solver = registry_.at(member.solver->name);
  const Settings settings = with_allowance(benchmark.settings, solver);
  if (const auto spec = unbuilt_.extract(solver.name)) {
    std::uint32_t& only_n = spec.mapped().convention.only_n;
    if (only_n == 0 && benchmark.boards.size() == 1) only_n = benchmark.boards[0].problem.n;
    const Language* language = language_for(spec.mapped());
    if (!guarded(spec.mapped(),
                 [&] { build_source(solver, spec.mapped(), language, builds_, settings); }))
      return false;
  } else if (!solver.source) {
    builds_.build(solver);
  }
  if (solver.failure || solver.never_answered) return true;
  show_progress("probing " + solver.name);
  if (solver.source) solver.start_up_ns = probe_start_up(solver, settings);
  if (!probes_for_a_table) return true;
  solver.stored = find_stored_answers(solver, builds_, settings);
  // What is proven of some sizes says more than a suspicion of all.
  if (solver.stored.empty())
    solver.is_lookup_table = is_lookup_table(solver, {.parameters = member.parameters}, settings);
  return true;
}

}  // namespace qb

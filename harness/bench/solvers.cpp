#include "bench/solvers.hpp"

#include <elf.h>
#include <unistd.h>

#include "source/plugin_sources.hpp"
#include "source/project_files.hpp"
#include "source/source_build.hpp"
#include "trial/convention.hpp"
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
  const ProjectFiles project =
      with_context(spec.target + " is no project, or is a class for `qbench grade`", [&] {
        return project_in(files_below(spec.target), spec.target, languages,
                          spec.convention.encoding);
      });
  if (spec.name.empty()) spec.name = name_text(root.filename().string());
  spec.target = project.file;
  spec.own_files = project.files;
}

// The shortest names that tell files of one name apart: a/src/Main.java and b/src/Main.java become
// a/Main.java and b/Main.java.
std::map<std::string, std::string> short_names(const std::set<std::string>& files) {
  std::map<std::string, fs::path> rests;  // the folders that have not been looked at
  std::map<std::string, std::string> names;
  for (const std::string& file : files) {
    rests[file] = fs::absolute(file).lexically_normal().parent_path();
    names[file] = fs::path(file).filename();
  }
  const auto different = [&](const auto& map, const auto& part) {
    std::set<std::string> parts;
    for (const auto& each : map) parts.insert(part(each.second));
    return parts.size();
  };
  while (different(names, std::identity()) < files.size() &&
         different(rests, std::identity()) > 1) {
    const bool tells_apart =
        different(rests, [](const fs::path& each) { return each.filename(); }) > 1;
    for (auto& [file, rest] : rests) {
      if (tells_apart) names[file] = rest.filename() / names[file];
      rest = rest.parent_path();
    }
  }
  return names;
}

void name_files(std::vector<SolverSpec>& specs) {
  const auto is_unnamed = [](const SolverSpec& each) {
    return each.kind == Kind::kFile && each.name.empty();
  };
  std::map<fs::path, std::set<std::string>> namesakes;
  for (const SolverSpec& each : specs) {
    if (is_unnamed(each)) namesakes[fs::path(each.target).filename()].insert(each.target);
  }
  std::map<std::string, std::string> names;
  for (const auto& [name, files] : namesakes) names.merge(short_names(files));
  for (SolverSpec& each : specs) {
    if (is_unnamed(each)) each.name = name_text(names.at(each.target));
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
  if (spec.kind == Kind::kCommand || language == nullptr) return {spec};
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

}  // namespace

Solvers::Solvers(Executor& executor, const Config& config, bool is_dry_run)
    : config_(config),
      is_dry_run_(is_dry_run),
      builds_(executor),
      toolchains_(config.isolation, builds_),
      files_(executor) {}

std::vector<SolverChoice> Solvers::declare_all() {
  std::vector<SolverSpec> entrants = config_.entrants;
  // A command or a plugin that is checked alone needs no other solver.
  if (entrants.empty() || entrants.front().kind == Kind::kName) discover();
  std::vector<SolverSpec> listed = config_.solvers;
  std::erase_if(listed, [](const SolverSpec& each) { return each.kind == Kind::kPlugin; });
  for (std::vector<SolverSpec>* specs : {&listed, &entrants}) {
    for (SolverSpec& spec : *specs) resolve(spec);
    name_files(*specs);
  }
  warn_of_stray_choices(entrants, config_.languages);

  for (const SolverSpec& spec : listed) add(spec);
  std::vector<SolverChoice> choices;
  for (const SolverSpec& spec : entrants) std::ranges::move(add(spec), std::back_inserter(choices));
  return choices;
}

void Solvers::discover() {
  std::vector<SolverSpec> libraries;
  std::vector<SolverSpec> sources;
  for (const SolverSpec& spec : config_.solvers) {
    if (spec.kind != Kind::kPlugin) continue;
    (plugin_sources(spec, config_.languages).empty() ? libraries : sources).push_back(spec);
  }
  registry_ = discover_solvers(executor(), libraries);
  for (const SolverSpec& spec : libraries) warn_if_stale(spec.target, config_.languages);
  std::set<std::pair<fs::path, std::string>> built;
  for (const SolverSpec& spec : sources) {
    if (built.emplace(fs::weakly_canonical(spec.target), spec.prefix).second) add(spec);
  }
}

std::vector<SolverChoice> Solvers::declare(SolverSpec spec) {
  resolve(spec);
  return add(spec);
}

const Language* Solvers::language_for(const SolverSpec& variant) {
  const Language* language = language_of(variant.target, config_.languages);
  if (language == nullptr || variant.build.compilers.front().value.empty()) return language;
  const std::string& compiler = variant.build.compilers.front().value;
  return &with_other_compilers_
              .try_emplace({language, compiler}, with_compiler(*language, compiler))
              .first->second;
}

// Tells names from files, and refuses what does not exist or cannot run.
void Solvers::resolve(SolverSpec& spec) {
  if (spec.kind == Kind::kName && names_a_file(spec.target, registry_)) spec.kind = Kind::kFile;
  if (spec.kind == Kind::kName && !is_pattern(spec.target)) registry_.at(composed(spec.target));
  if (spec.kind != Kind::kFile) return;
  if (std::error_code absent; fs::is_directory(spec.target, absent))
    open_project(spec, config_.languages);
  refuse_unless_runnable(spec.target, config_.languages);
  for (const SolverSpec& variant : variants_of(spec, config_.languages)) {
    const Language* language = language_for(variant);
    if (language != nullptr && !is_dry_run_) toolchains_.of(*language);
  }
}

std::vector<SolverChoice> Solvers::add(const SolverSpec& spec) {
  if (spec.kind == Kind::kName)
    return {{{composed(spec.target), spec.place},
             spec.name.empty() ? std::nullopt : std::optional(Located{spec.name, spec.place})}};
  std::vector<SolverChoice> choices;
  for (Solver& solver : solvers_of(spec)) {
    choices.push_back(
        {.name = {solver.name, spec.place}, .namesake = solver.name.substr(spec.name.size())});
    registry_.add(std::move(solver));
  }
  return choices;
}

std::vector<Solver> Solvers::solvers_of(const SolverSpec& spec) {
  if (spec.kind == Kind::kCommand) return {command_solver(spec)};
  if (spec.kind == Kind::kPlugin) return solvers_of_plugin(spec);
  std::vector<Solver> solvers;
  for (const SolverSpec& variant : variants_of(spec, config_.languages)) {
    for (Solver& solver : solvers_of_file(variant)) {
      if (variant.name != spec.name) solver.origin.sweep = spec.name;
      solvers.push_back(std::move(solver));
    }
  }
  return solvers;
}

// Only a build can tell their names, so a source that does not build is an error.
std::vector<Solver> Solvers::solvers_of_plugin(const SolverSpec& spec) {
  const std::vector<SolverSpec> sources = plugin_sources(spec, config_.languages);
  std::vector<Solver> solvers;
  if (sources.empty()) {
    solvers = list_plugin(executor(), spec);
    warn_if_stale(spec.target, config_.languages);
  }
  for (const SolverSpec& source : sources) {
    for (const SolverSpec& variant : variants_of(source, config_.languages)) {
      Solver built = unbuilt_solver(variant, true);
      const auto library =
          SourceBuild(variant, *language_for(variant), builds_).build_plugin(built);
      if (!library)
        throw UserError("{}: {} does not build: {}", spec.place, source.target,
                        built.info.failure->message);
      built.origin.place = spec.target;
      for (Solver& solver : solvers_in(*library, variant, built)) {
        if (!variant.name.empty()) solver.origin.sweep = solver.name;
        solver.name += variant.name;
        solvers.push_back(std::move(solver));
      }
    }
  }
  return solvers;
}

// They are named after the spec.
std::vector<Solver> Solvers::solvers_of_file(const SolverSpec& spec) {
  const auto renamed = [&](std::vector<Solver> solvers) {
    if (spec.takes_first_solver) solvers.resize(1);
    for (Solver& solver : solvers)
      solver.name = solvers.size() == 1 ? spec.name : spec.name + "-" + solver.name;
    return solvers;
  };
  const Language* language = language_for(spec);
  if (language == nullptr && extension_of(spec.target) == "so") {
    warn_if_stale(spec.target, config_.languages);
    return renamed(solvers_in(spec.target, spec));
  }
  Solver solver = unbuilt_solver(spec, !is_dry_run_);
  if (language != nullptr && !is_dry_run_ && is_plugin_source(spec, *language)) {
    const auto library = SourceBuild(spec, *language, builds_).build_plugin(solver);
    return library ? renamed(solvers_in(*library, spec, solver)) : std::vector{solver};
  }
  unbuilt_.emplace(spec.name, spec);
  return {solver};
}

// Until its convention shows otherwise, a program may do any task.
Solver Solvers::unbuilt_solver(const SolverSpec& spec, bool will_be_built) {
  Solver solver{
      .name = spec.name,
      .abilities = {.counts = true, .finds = true, .enumerates = true},
      .code = Program(),
      .origin = {spec.place},
      .info = {"reads N from standard input, and prints only the answer",
               SourceInfo{spec.shown_file.empty() ? name_text(spec.target) : spec.shown_file}}};
  if (!will_be_built) return solver;
  const Language* language = language_for(spec);
  solver.sandbox = language != nullptr ? toolchains_.of(*language).sandbox : toolchains_.sandbox();
  if (language == nullptr) return solver;
  solver.info.source->language = language->name;
  solver.info.source->compiler = toolchains_.of(*language).version;
  if (config_.allowances.contains(language->name))
    solver.origin.allowance = config_.allowances.at(language->name);
  return solver;
}

std::vector<Solver> Solvers::solvers_in(const fs::path& library, const SolverSpec& spec,
                                        const Solver& built) const {
  std::vector<Solver> solvers = list_plugin(
      executor(), {.target = library, .place = spec.place, .prefix = spec.prefix}, built.sandbox);
  for (Solver& solver : solvers) {
    if (!built.info.source) continue;
    solver.origin = built.origin;
    solver.info.source = built.info.source;
  }
  return solvers;
}

std::string Solvers::checksum_of_project(const std::string& name) const {
  if (!unbuilt_.contains(name)) return "";
  const SolverSpec& spec = unbuilt_.at(name);
  const Language& language = *language_of(spec.target, config_.languages);
  const ConventionChoice& choice = spec.convention;
  const Allowance& allowance = registry_.at(name).origin.allowance;
  Checksum sum;
  for (const fs::path file : *spec.own_files) {
    sum.add(file.lexically_relative(fs::path(spec.target).parent_path()).native());
    sum.add(checksum_of_file(file));
  }
  for (const CommandLine& line : language.build) sum.add(shell_line(line));
  for (const std::string& word : choice.arguments) sum.add(word);
  sum.add(fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {} {} {} {}", spec.place, shell_line(language.run),
      language.driver, registry_.at(name).info.source->compiler,
      choice.input ? name_of(*choice.input) : "", choice.output ? name_of(*choice.output) : "",
      choice.pattern, choice.strict, choice.only_n, choice.encoding, allowance.timeout.factor,
      allowance.timeout.extra, allowance.memory.factor, allowance.memory.extra));
  return sum.text();
}

void Solvers::build(Solver& solver, const Settings& limits, std::uint32_t only_n) {
  if (const auto unbuilt = unbuilt_.extract(solver.name)) {
    SolverSpec& spec = unbuilt.mapped();
    if (spec.convention.only_n == 0) spec.convention.only_n = only_n;
    build_and_find_convention(solver, spec, language_for(spec), builds_, limits);
  } else if (!solver.info.source) {
    builds_.build(solver);
  }
}

}  // namespace qb

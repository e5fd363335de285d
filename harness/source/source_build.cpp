#include "source/source_build.hpp"

#include "exec/process_executor.hpp"
#include "exec/solver_files.hpp"
#include "reader/discovery.hpp"
#include "source/project.hpp"
#include "source/source_text.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The build tree has them beside the program, and an installed copy in its include folder.
fs::path plugin_headers() {
  const fs::path beside = fs::read_symlink("/proc/self/exe").parent_path();
  return fs::weakly_canonical(fs::exists(beside / "include/qbench")
                                  ? beside / "include"
                                  : beside / QBENCH_HEADERS_FROM_PROGRAM);
}

CommandLine words_in(const std::string& text) {
  CommandLine words = split(text, ' ');
  std::erase(words, "");
  return words;
}

Discovery find_convention(const Solver& solver, const ConventionChoice& choice,
                          const Settings& limits) {
  show_progress("trying " + solver.name);
  const auto call = [&](const ProbeCall& asked) {
    Job job{.solver = solver,
            .problem = {.n = asked.n},
            .settings = {.timeout = asked.timeout, .memory = limits.memory, .min_time = 0},
            .watches_input = asked.offers_all};
    job.solver.program->convention = asked.convention;
    const auto [reply, answers, storage] = run_job(job);
    return Sighting{answers.empty() ? reply.printed : std::string(answers.front().text),
                    reply.failure,
                    reply.exit_code.has_value(),
                    reply.seconds,
                    reply.read_standard_input,
                    reply.opened_input_file,
                    reply.wrote_output_file,
                    reply.errors};
  };
  return discover_convention(call, choice, limits.timeout);
}

void adopt(const Reading& reading, Solver& solver) {
  solver.failure = reading.failure;
  if (reading.failure) {
    solver.description = "has no convention that qbench can follow";
  } else {
    apply_convention(reading.convention, solver);
  }
}

class SourceBuild {
 public:
  SourceBuild(const SolverSpec& spec, const Language& language, Builds& builds)
      : spec_(spec),
        language_(language),
        builds_(builds),
        root_(builds.new_folder()),
        project_(spec, language, root_) {}

  // In a folder of its own, so that another build does not replace this one.
  SourceBuild copy() const { return {spec_, language_, builds_}; }

  const Project& project() const { return project_; }
  bool has_main() const { return !language_.main || language_.main->find_in(project_.code); }

  std::optional<std::string_view> function() const {
    return language_.driver.empty() ? std::nullopt : site_function(project_.code);
  }

  bool is_method() const {
    static const Regex solution(R"(\b(?:class|impl|struct)\s+Solution\b|\bSolution\s*::)");
    return names_classes(language_) || solution.find_in(project_.code);
  }

  bool lists_boards() const { return canonical(*function()).starts_with("solve"); }

  void build_plugin(Solver& solver) const {
    solver.sandbox->readable.insert(solver.sandbox->readable.end(),
                                    {plugin_headers(), fs::canonical(worker_program())});
    build(solver,
          program_of(language_.plugin, project_.file, project_.code, "", project_.libraries));
  }

  void build_program(Solver& solver) const {
    build_in_any_way(solver, project_.file, project_.code);
  }

  void build_driver(Solver& solver) const {
    // A driver that holds the source takes its place.
    const bool holds_source = language_.driver.find("{source}") != std::string::npos;
    const std::string file = holds_source ? fs::path(project_.file).filename().string()
                                          : "qbench_driver." + extension_of(project_.file);
    first_that_builds(solver, language_.driver_variants, [&](const std::string& variant) {
      const std::string text = driver_text(variant);
      write_file(project_.folder / file, text);
      // The class to run is the driver's, even if the source has a main function too.
      build_in_any_way(solver, file, holds_source ? code_of(driver_text(variant, false)) : "");
    });
  }

 private:
  // If none builds, the first one's error is reported.
  template <class Choices, class Build>
  static void first_that_builds(Solver& solver, const Choices& choices, const Build& build) {
    std::optional<Solver> first;
    for (const auto& choice : choices) {
      build(choice);
      if (!solver.failure) return;
      if (!first) first = solver;
    }
    solver = *first;
  }

  void build_in_any_way(Solver& solver, const std::string& file, const std::string& code) const {
    first_that_builds(solver, language_.dialects, [&](const std::string& dialect) {
      // A draft beside the program could clash with it, so the others join only if they are needed.
      std::vector<CommandLine> choices{{}, project_.libraries_with_headers, project_.libraries};
      choices.erase(std::ranges::unique(choices).begin(), choices.end());
      for (const CommandLine& libraries : choices) {
        build(solver, program_of(language_.build, file, code, dialect, libraries));
        if (!solver.failure) break;
      }
    });
  }

  void build(Solver& solver, const Program& program) const {
    solver.program = program;
    solver.recipe = {program, project_.sources, project_.data, language_.debug};
    // A driver that holds the source may have taken its place.
    if (const std::string& file = program.placeholders.at("file");
        fs::path(project_.file).filename() == file)
      solver.recipe->sources.front() = file;
    if (std::ranges::count(solver.sandbox->writable, root_.native()) == 0) {
      solver.sandbox->readable.push_back(root_);
      solver.sandbox->writable.push_back(root_);
    }
    solver.source->checksum = project_.checksum;
    if (!program.build.empty()) solver.source->build = shell_line(build_steps(program).front());
    builds_.build(solver);
  }

  std::string driver_text(const std::string& variant, bool with_source = true) const {
    const std::string_view name = *function();
    const Placeholders names{{"function", std::string(name)},
                             {"class", replace_all(class_around(project_.code, name), "$", ".")}};
    const auto& removes = language_.driver_removes;
    return fill_in(language_.driver,
                   {{"call", fill_in(is_method() && !language_.method.empty() ? language_.method
                                                                              : "{function}",
                                     names)},
                    {"lists", lists_boards() ? "1" : "0"},
                    {"file", project_.file},
                    {"variant", variant},
                    {"declaration", declaration_of(name)},
                    {"source", !with_source ? ""
                               : removes    ? removes->replaced_in(project_.text, "")
                                            : project_.text}});
  }

  // Some sites declare the class, and ask only for the definition of its method.
  std::string declaration_of(std::string_view name) const {
    static const Regex own_class(R"(\b(?:class|struct)\s+Solution\b)");
    std::string declaration;
    Regex(fmt::format(R"(([\w:<>, \t]+?)\s*\bSolution\s*::\s*({}\s*\([^)]*\)))", name))
        .for_each_match(project_.code, [&](const Regex::Match& match) {
          declaration = fmt::format("struct Solution {{ {} {}; }};", match[1], match[2]);
        });
    return own_class.find_in(project_.code) ? "" : declaration;
  }

  // Each of these placeholders stands for several words.
  CommandLine expanded(const CommandLine& line, const std::string& dialect,
                       const CommandLine& libraries) const {
    std::map<std::string, CommandLine> lists{
        {"{flags}", words_in(join(names_in(spec_.build.flags, &BuildChoice::value), " "))},
        // clang may lack the library, which most programs do not need.
        {"{openmp}", words_in(project_.mentions_openmp ? "-fopenmp" : "")},
        {"{dialect}", words_in(dialect)},
        {"{files}", {"{file}"}},
        {"{siblings}", {"{file}"}},
        {"{headers}", {}}};
    for (const std::string& folder : project_.header_folders)
      lists["{headers}"].push_back("-idirafter" + folder);
    for (const std::string& library : libraries) {
      lists["{files}"].push_back(library);
      if (!fs::path(library).has_parent_path() &&
          !fs::path(library).stem().native().ends_with("_test"))
        lists["{siblings}"].push_back(library);
    }
    CommandLine words;
    for (const std::string& word : line)
      std::ranges::copy(lists.contains(word) ? lists[word] : CommandLine{word},
                        std::back_inserter(words));
    return words;
  }

  Program program_of(std::vector<CommandLine> steps, const std::string& file,
                     const std::string& code, const std::string& dialect,
                     const CommandLine& libraries) const {
    for (CommandLine& step : steps) step = expanded(step, dialect, libraries);
    const auto main = language_.main ? language_.main->find_in(code) : std::nullopt;
    const std::string holder = main ? class_around(code, *main) : "";
    // It runs in another folder than the one in which it is built.
    const CommandLine run =
        names_in(expanded(language_.run, dialect, libraries), [](const std::string& word) {
          return word.find("{build}") == std::string::npos
                     ? fill_in(word, {{"file", "{build}/{file}"}})
                     : word;
        });
    return {
        .run = run,
        .build = std::move(steps),
        .folder = project_.folder,
        .placeholders = {{"build", project_.folder},
                         {"file", file},
                         {"include", plugin_headers()},
                         {"class", java_package_prefix(code) +
                                       (holder.empty() ? fs::path(file).stem().string() : holder)}},
        .ignores_exit_code = language_.no_exit_code && language_.no_exit_code->find_in(code),
        .warnings = expanded(language_.warnings, dialect, libraries)};
  }

  const SolverSpec& spec_;
  const Language& language_;
  Builds& builds_;
  fs::path root_;
  Project project_;
};

// A program that cannot even start here is not called wrong if it was written for another system.
void excuse(Solver& solver, const Project& project, const Language& language,
            const std::optional<Failure>& failure) {
  if (project.file_not_in_utf8)
    solver.remedy = fmt::format(
        "{} is not UTF-8, which may be the cause. Name its encoding, as in --encoding cp949 or "
        "--encoding shift_jis.",
        *project.file_not_in_utf8);
  if (!failure || failure->status != Status::kCrashed) return;
  std::vector<std::string> reasons =
      excuses_for(valid_utf8(project.text), failure->message, language);
  if (project.file_not_in_utf8) reasons.push_back(*project.file_not_in_utf8 + " is not UTF-8");
  static const Regex no_main(
      R"((?i)\bmain\b.*(?:undeclared|not found)|undefined reference to .main\b)");
  if (language.main && !language.main->find_in(project.code) && no_main.find_in(failure->message))
    reasons.emplace_back(
        "it has no main program, and no function that qbench knows, such as totalNQueens");
  if (reasons.empty()) return;
  solver.description = "does not run here";
  solver.failure = {Status::kUnreadable,
                    fmt::format("{} ({})", join(reasons, "; "), key_line(failure->message)),
                    solver.remedy};
}

struct Attempted {
  Solver solver;
  Discovery discovery = {};
  bool fails_to_build = solver.failure.has_value();

  std::optional<Failure> failure_to_start() const {
    return solver.failure && solver.failure->status == Status::kCrashed ? solver.failure
                                                                        : discovery.first_failure;
  }
};

Attempted probed(Solver built, const ConventionChoice& choice, const Settings& limits) {
  Attempted made{std::move(built)};
  if (made.solver.failure) made.solver.description = kDoesNotBuild;
  if (made.solver.failure || choice.strict) return made;
  made.discovery = find_convention(made.solver, choice, limits);
  adopt(made.discovery.reading, made.solver);
  if (!made.solver.failure && made.discovery.first_failure &&
      !made.discovery.reading.holds_an_answer) {
    made.solver.description = "fails before it gives an answer";
    made.solver.never_answered = true;
  }
  return made;
}

Attempted as_function(Solver solver, const SourceBuild& source, ConventionChoice choice,
                      bool has_own_output, const Settings& limits) {
  choice.input = Input::kFunction;
  source.build_driver(solver);
  Attempted made = probed(std::move(solver), choice, limits);
  Reading& reading = made.discovery.reading;
  // What the function prints would be mixed with what the main program does.
  if (has_own_output && !reading.convention.uses_output_file) reading.follows_n = false;
  if (made.solver.failure || has_own_output || made.discovery.first_failure) return made;
  // A site takes only what a method returns.
  if (source.is_method() && !reading.convention.uses_output_file)
    reading = {{.input = Input::kFunction,
                .pattern = std::string(kBarePattern),
                .uses_output_file = true}};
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
Attempted as_program_or_function(const Solver& declared, const SourceBuild& source,
                                 const ConventionChoice& choice, const Settings& limits) {
  const bool may_drive = source.function() && !choice.strict &&
                         choice.input.value_or(Input::kFunction) == Input::kFunction;
  if (may_drive && (choice.input || !source.has_main()))
    return as_function(declared, source, choice, false, limits);
  Solver built = declared;
  source.build_program(built);
  Attempted program = probed(std::move(built), choice, limits);
  if (!may_drive || program.discovery.takes_input ||
      (program.failure_to_start() && seems_to_take_input(source.project().code)))
    return program;
  // A main program that ignores its input only shows the function at work.
  Attempted function =
      as_function(declared, source.copy(), choice, program.discovery.has_printed, limits);
  const bool works = !function.solver.failure && function.discovery.reading.follows_n;
  const bool neither_builds = program.fails_to_build && function.fails_to_build;
  return works || (!program.discovery.has_printed && !neither_builds) ? function : program;
}

}  // namespace

bool is_plugin_source(const SolverSpec& spec, const Language& language) {
  static const Regex header(R"((?m)^\s*#\s*include\s*[<"]qbench/)");
  return !language.plugin.empty() &&
         header.find_in(read_source(spec.target, language, spec.convention.encoding));
}

std::optional<fs::path> build_plugin(Solver& solver, const SolverSpec& spec,
                                     const Language& language, Builds& builds) {
  SourceBuild(spec, language, builds).build_plugin(solver);
  if (!solver.failure) return fs::path(solver.program->folder) / "plugin.so";
  solver.description = kDoesNotBuild;
  return std::nullopt;
}

void build_source(Solver& solver, const SolverSpec& spec, const Language* language, Builds& builds,
                  const Settings& limits) {
  if (language == nullptr) {
    const fs::path folder = builds.new_folder();
    solver.source->checksum = checksum_of_file(spec.target);
    solver.program = {.run = {"{file}"},
                      .folder = folder,
                      .placeholders = {{"build", folder}, {"file", fs::absolute(spec.target)}}};
    solver = probed(solver, spec.convention, limits).solver;
    return;
  }
  const SourceBuild source(spec, *language, builds);
  if (spec.convention.input == Input::kFunction && !source.function())
    throw UserError(
        "{} has no function such as totalNQueens, solveNQueens or solution; rename it, or choose "
        "another input",
        spec.target);
  const Attempted made = as_program_or_function(solver, source, spec.convention, limits);
  solver = made.solver;
  excuse(solver, source.project(), *language, made.failure_to_start());
}

}  // namespace qb

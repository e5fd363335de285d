#include "bench/sources.hpp"

#include <elf.h>
#include <unistd.h>

#include <set>
#include <utility>

#include "bench/discovery.hpp"
#include "bench/source_text.hpp"
#include "exec/client.hpp"
#include "util/checksum.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The build tree has them beside the program, and an installed copy in its include folder.
fs::path plugin_headers() {
  const fs::path beside = fs::read_symlink("/proc/self/exe").parent_path();
  return fs::exists(beside / "include/qbench") ? beside / "include"
                                               : beside / QBENCH_HEADERS_FROM_PROGRAM;
}

// A source and the files that it refers to, copied into a private folder.
class Workspace {
 public:
  Workspace(const SourceRequest& request, const Language& language, fs::path folder)
      : request_(request),
        language_(language),
        folder_(std::move(folder)),
        text_(read_source(request.file, language)),
        code_(code_of(text_)) {
    const std::string stem = names_classes() ? java_file_stem(code_) : "";
    file_ = (stem.empty() ? file_name_for(request.file.stem().string()) : stem) + "." +
            extension_of(request.file);
    copy(file_, text_);
    request.own_files ? copy_project() : copy_helpers();
  }

  std::string checksum() const { return checksum_.text(); }
  bool is_plugin() const {
    return !language_.plugin.empty() &&
           Regex(R"((?m)^\s*#\s*include\s*[<"]qbench/)").find_in(text_);
  }
  bool has_main() const { return !language_.main || language_.main->find_in(code_); }
  bool has_function() const { return !language_.driver.empty() && site_function(code_); }

  // Makes the build take every source without a main function. Returns whether that is a change.
  bool link_all() { return std::exchange(companions_, libraries_) != libraries_; }

  Program plugin() const { return program_of(language_.plugin, file_, code_); }
  Program program() const { return program_of(language_.build, file_, code_); }

  Program driver() const {
    const std::string_view function = *site_function(code_);
    const bool is_method =
        names_classes() || Regex(R"(\b(?:class|impl|struct)\s+Solution\b)").find_in(code_);
    const Placeholders names{{"function", std::string(function)},
                             {"class", replace_all(class_around(code_, function), "$", ".")}};
    const std::string text = fill_in(
        language_.driver,
        {{"call",
          fill_in(is_method && !language_.method.empty() ? language_.method : "{function}", names)},
         {"lists", lists_boards() ? "1" : "0"},
         {"file", file_},
         {"source",
          language_.driver_removes ? language_.driver_removes->replaced_in(text_, "") : text_}});
    // A driver that holds the source takes its place.
    const bool holds_source = language_.driver.find("{source}") != std::string::npos;
    const std::string file = holds_source ? file_ : "qbench_driver." + extension_of(file_);
    write_file(folder_ / file, text);
    return program_of(language_.build, file, code_of(text));
  }

  bool lists_boards() const { return canonical(*site_function(code_)).starts_with("solve"); }

 private:
  bool names_classes() const { return mentions(language_.run, "{class}"); }

  void copy(const std::string& name, const std::string& text) {
    write_file(folder_ / name, text);
    checksum_.add(text);
  }

  // A file keeps its place below the source's folder. One from elsewhere, and a header, go beside
  // the source.
  std::string copy_other(const fs::path& file) {
    const fs::path below =
        fs::absolute(file).lexically_relative(fs::absolute(request_.file).parent_path());
    const fs::path place = *below.begin() == ".." ? file.filename() : below;
    std::string text = read_source(file, language_);
    make_folder((folder_ / place).parent_path());
    copy(place, text);
    if (is_header(file)) {
      if (!fs::exists(folder_ / file.filename())) copy(file.filename(), text);
      header_stems_.insert(file.stem());
    } else if (language_.main && !language_.main->find_in(code_of(text))) {
      libraries_.push_back(place);
    }
    return text;
  }

  bool is_other_code(const fs::path& file) const {
    const bool is_code =
        std::ranges::count(language_.extensions, extension_of(file)) != 0 || is_header(file);
    std::error_code unreadable;
    return is_code && file.filename() != request_.file.filename() && file.filename() != file_ &&
           fs::is_regular_file(file, unreadable);
  }

  void copy_project() {
    for (const fs::path& file : *request_.own_files) {
      if (is_other_code(file)) copy_other(file);
    }
  }

  // Those beside it that it names, and then those that name one of its headers.
  void copy_helpers() {
    std::set<fs::path> others;
    std::error_code unreadable;
    for (const auto& entry :
         fs::directory_iterator(fs::absolute(request_.file).parent_path(), unreadable)) {
      if (is_other_code(entry.path())) others.insert(entry.path());
    }
    for (std::string texts = text_;;) {
      const auto next = std::ranges::find_if(others, [&](const fs::path& file) {
        return refers_to(texts, file) || uses_a_header(file);
      });
      if (next == others.end()) return;
      texts += copy_other(others.extract(next).value());
    }
  }

  bool uses_a_header(const fs::path& file) const {
    return std::ranges::any_of(header_stems_, [&](const fs::path& stem) {
      return read_file(file, Bounds().max).find('"' + stem.string() + ".h") != std::string::npos;
    });
  }

  bool is_header(const fs::path& file) const {
    return std::ranges::count(language_.headers, extension_of(file)) != 0;
  }

  // {flags} and {files} each stand for several words.
  CommandLine expanded(const CommandLine& line) const {
    CommandLine words;
    for (const std::string& word : line) {
      if (word != "{flags}") words.push_back(word == "{files}" ? "{file}" : word);
      if (word == "{flags}")
        std::ranges::copy_if(split(join(request_.flags, " "), ' '), std::back_inserter(words),
                             std::not_fn(&std::string::empty));
      if (word == "{files}") words.insert(words.end(), companions_.begin(), companions_.end());
    }
    return words;
  }

  Program program_of(std::vector<CommandLine> build, const std::string& file,
                     const std::string& code) const {
    for (CommandLine& step : build) step = expanded(step);
    const auto main = language_.main ? language_.main->find_in(code) : std::nullopt;
    return {.run = expanded(language_.run),
            .build = std::move(build),
            .folder = folder_,
            .placeholders = {{"build", folder_},
                             {"file", file},
                             {"include", plugin_headers()},
                             {"class",
                              main ? class_around(code, *main) : fs::path(file).stem().string()}},
            .ignores_exit_code = language_.no_exit_code && language_.no_exit_code->find_in(code)};
  }

  const SourceRequest& request_;
  const Language& language_;
  fs::path folder_;
  std::string text_;
  std::string code_;
  std::string file_;
  std::set<fs::path> header_stems_;
  CommandLine libraries_;   // the other sources without a main function
  CommandLine companions_;  // those that the build takes
  Checksum checksum_;
};

// Until its convention shows otherwise, a program may do any task.
Solver source_solver(const SourceRequest& request, const Program& program,
                     const SourceInfo& source) {
  return {.name = request.name,
          .description = "reads N from standard input, and prints only the answer",
          .counts = true,
          .finds = true,
          .program = program,
          .origin = request.place,
          .enumerates = true,
          .source = source,
          .sweep = request.sweep};
}

struct Candidate {
  ReadySolver solver;
  Fit fit = {};
};

Candidate built_and_probed(Solver solver, const ConventionChoice& choice, double timeout) {
  if (!solver.program->build.empty())
    solver.source->build = shell_line(build_steps(*solver.program).front());
  if (auto failure = build(solver)) {
    solver.description = "does not build";
    return {{solver, failure}};
  }
  if (choice.strict) return {{solver, std::nullopt}};
  show_progress("trying " + solver.name);
  const Fit fit = discover_convention(*solver.program, choice, timeout);
  apply_convention(fit.convention, solver);
  if (fit.convention.is_guess) solver.description = "probably " + solver.description;
  return {{solver, std::nullopt}, fit};
}

// The library's solvers under the request's name.
std::vector<ReadySolver> plugin_solvers(const SourceRequest& request, const fs::path& library,
                                        const std::optional<SourceInfo>& source) {
  const std::vector<Solver> listed = list_plugin({library, request.place});
  std::vector<ReadySolver> solvers;
  for (Solver solver : listed) {
    solver.name = listed.size() == 1 ? request.name : request.name + "-" + solver.name;
    solver.source = source;
    solver.sweep = request.sweep;
    solvers.push_back({solver, std::nullopt});
  }
  return solvers;
}

void refuse_unless_runnable(const SourceRequest& request, const std::vector<Language>& languages) {
  const fs::path& file = request.file;
  if (std::error_code absent; fs::is_directory(file, absent))
    throw UserError("{} is a folder; name the source file in it, or use `qbench grade`",
                    file.string());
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

}  // namespace

std::vector<Solver> SourceBuilder::solvers_of(const SourceRequest& request) {
  refuse_unless_runnable(request, languages_);
  std::vector<ReadySolver> made;
  if (const Language* language = language_of(request.file, languages_)) {
    made = from_source(request, *language);
  } else if (extension_of(request.file) == "so") {
    made = plugin_solvers(request, request.file, std::nullopt);
  } else {
    const fs::path folder = builds_.new_folder();
    const Program program{
        .run = {"{file}"},
        .folder = folder,
        .placeholders = {{"build", folder}, {"file", fs::absolute(request.file)}}};
    const SourceInfo source{.file = name_text(request.file.string()),
                            .checksum = checksum_of_file(request.file)};
    made = {built_and_probed(source_solver(request, program, source), request.convention, timeout_)
                .solver};
  }
  std::vector<Solver> solvers;
  for (const ReadySolver& each : made) {
    solvers.push_back(each.info);
    builds_.add(each);
  }
  return solvers;
}

Solver SourceBuilder::stand_in_for(const SourceRequest& request) const {
  refuse_unless_runnable(request, languages_);
  return source_solver(request, {.run = {request.file}}, {request.file});
}

std::vector<ReadySolver> SourceBuilder::from_source(const SourceRequest& request,
                                                    const Language& language) {
  const std::string& compiler = compiler_of(language);
  Workspace workspace(request, language, builds_.new_folder());
  SourceInfo source{name_text(request.file.string()), language.name, workspace.checksum(),
                    compiler};
  const auto attempt = [&](const Program& program, const ConventionChoice& choice) {
    return built_and_probed(source_solver(request, program, source), choice, timeout_);
  };

  if (workspace.is_plugin()) {
    workspace.link_all();
    const ReadySolver built = attempt(workspace.plugin(), {.strict = true}).solver;
    if (built.failure) return {built};
    return plugin_solvers(request, fs::path(built.info.program->folder) / "plugin.so",
                          built.info.source);
  }

  ConventionChoice choice = request.convention;
  if (choice.input == Input::kFunction && !workspace.has_function())
    throw UserError(
        "{} has no function totalNQueens, solveNQueens or solution; rename it, or choose another "
        "input",
        request.file.string());
  const bool may_drive = workspace.has_function() && !choice.strict &&
                         choice.input.value_or(Input::kFunction) == Input::kFunction;
  std::optional<Candidate> program;
  if (!may_drive || (workspace.has_main() && !choice.input)) {
    program = attempt(workspace.program(), choice);
    // A draft beside the program could clash with it, so the others join only if they are needed.
    if (program->solver.failure && workspace.link_all())
      program = attempt(workspace.program(), choice);
    // A script may only show its function at work on one board.
    const bool is_settled =
        program->fit.right > 0 && program->fit.convention.input != Input::kFixed;
    if (!may_drive || language.main || is_settled) return {program->solver};
  }
  choice.input = Input::kFunction;
  if (!choice.output && workspace.lists_boards()) choice.output = Output::kBoards;
  const Candidate function = attempt(workspace.driver(), choice);
  return {program && function.fit.right == 0 && program->fit.convention.input == Input::kFixed
              ? program->solver
              : function.solver};
}

const std::string& SourceBuilder::compiler_of(const Language& language) {
  if (const auto known = compilers_.find(language.name); known != compilers_.end())
    return known->second;
  const std::string remedy =
      language.package.empty() ? "install it" : "install the package " + language.package;
  std::vector<CommandLine> lines = language.build;
  lines.push_back(language.run);
  for (const CommandLine& line : lines) {
    if (line.front().find_first_of("{/") == std::string::npos &&
        !find_program(line.front(), "").has_parent_path())
      throw MissingCompiler("{} programs need {}, which is not on PATH; {}", language.name,
                            line.front(), remedy);
  }
  if (language.version.empty()) return compilers_[language.name];
  const Reply reply = run_job({.solver = {.program = Program{language.version}},
                               .settings = {.timeout = 60, .min_time = 0}})
                          .reply;
  if (reply.failure)
    throw MissingCompiler("`{}` failed ({}); {}", shell_line(language.version),
                          key_line(reply.failure->message), remedy);
  return compilers_[language.name] = split(reply.printed, '\n').front();
}

}  // namespace qb

#include "bench/sources.hpp"

#include <set>
#include <utility>

#include "bench/discovery.hpp"
#include "bench/source_text.hpp"
#include "exec/solver_files.hpp"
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
  Workspace(const SolverSpec& spec, const Language& language, fs::path folder)
      : spec_(spec),
        source_(spec.target),
        language_(language),
        folder_(std::move(folder)),
        text_(read_source(source_, language)),
        code_(code_of(text_)) {
    const std::string stem = names_classes() ? java_file_stem(code_) : "";
    file_ = (stem.empty() ? file_name_for(source_.stem().string()) : stem) + "." +
            extension_of(source_);
    copy(file_, text_);
    spec.own_files ? copy_project() : copy_helpers();
  }

  std::string checksum() const { return checksum_.text(); }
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
        fs::absolute(file).lexically_relative(fs::absolute(source_).parent_path());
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
    return is_code && file.filename() != source_.filename() && file.filename() != file_ &&
           fs::is_regular_file(file, unreadable);
  }

  void copy_project() {
    for (const std::string& file : *spec_.own_files) {
      if (is_other_code(file)) copy_other(file);
    }
  }

  // Those beside it that it names, and then those that name one of its headers.
  void copy_helpers() {
    std::set<fs::path> others;
    std::error_code unreadable;
    for (const auto& entry :
         fs::directory_iterator(fs::absolute(source_).parent_path(), unreadable)) {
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
        std::ranges::copy_if(split(join(spec_.flags, " "), ' '), std::back_inserter(words),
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

  const SolverSpec& spec_;
  fs::path source_;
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

// Builds the solver as this program, and returns how well its convention fits.
Fit build_and_probe(Solver& solver, const Program& program, const ConventionChoice& choice,
                    Builds& builds, double timeout) {
  solver.program = program;
  if (!program.build.empty()) solver.source->build = shell_line(build_steps(program).front());
  builds.build(solver);
  if (solver.failure) solver.description = "does not build";
  if (solver.failure || choice.strict) return {};
  show_progress("trying " + solver.name);
  Fit fit = discover_convention(*solver.program, choice, timeout);
  apply_convention(fit.convention, solver);
  if (fit.convention.is_guess) solver.description = "probably " + solver.description;
  return fit;
}

}  // namespace

bool is_plugin_source(const fs::path& file, const Language& language) {
  static const Regex header(R"((?m)^\s*#\s*include\s*[<"]qbench/)");
  return !language.plugin.empty() && header.find_in(read_source(file, language));
}

std::optional<fs::path> build_plugin(Solver& solver, const SolverSpec& spec,
                                     const Language& language, Builds& builds) {
  Workspace workspace(spec, language, builds.new_folder());
  solver.source->checksum = workspace.checksum();
  workspace.link_all();
  build_and_probe(solver, workspace.plugin(), {.strict = true}, builds, 0);
  if (solver.failure) return std::nullopt;
  return fs::path(solver.program->folder) / "plugin.so";
}

void build_source(Solver& solver, const SolverSpec& spec, const Language* language, Builds& builds,
                  double timeout) {
  const fs::path folder = builds.new_folder();
  ConventionChoice choice = spec.convention;
  if (language == nullptr) {
    solver.source->checksum = checksum_of_file(spec.target);
    const Program program{.run = {"{file}"},
                          .folder = folder,
                          .placeholders = {{"build", folder}, {"file", fs::absolute(spec.target)}}};
    build_and_probe(solver, program, choice, builds, timeout);
    return;
  }
  Workspace workspace(spec, *language, folder);
  solver.source->checksum = workspace.checksum();
  const Solver declared = solver;
  const auto attempt = [&](const Program& program) {
    return build_and_probe(solver = declared, program, choice, builds, timeout);
  };
  if (choice.input == Input::kFunction && !workspace.has_function())
    throw UserError(
        "{} has no function totalNQueens, solveNQueens or solution; rename it, or choose another "
        "input",
        spec.target);
  const bool may_drive = workspace.has_function() && !choice.strict &&
                         choice.input.value_or(Input::kFunction) == Input::kFunction;
  std::optional<Solver> fixed;
  if (!may_drive || (workspace.has_main() && !choice.input)) {
    Fit fit = attempt(workspace.program());
    // A draft beside the program could clash with it, so the others join only if they are needed.
    if (solver.failure && workspace.link_all()) fit = attempt(workspace.program());
    // A script may only show its function at work on one board.
    if (fit.convention.input == Input::kFixed) fixed = solver;
    if (!may_drive || language->main || (fit.right > 0 && !fixed)) return;
  }
  choice.input = Input::kFunction;
  if (!choice.output && workspace.lists_boards()) choice.output = Output::kBoards;
  if (attempt(workspace.driver()).right == 0 && fixed) solver = *fixed;
}

}  // namespace qb

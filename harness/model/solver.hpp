// A solver as the user asks for it, and as qbench knows it.
#pragma once

#include "model/problem.hpp"
#include "model/settings.hpp"
#include "model/status.hpp"
#include "process/sandbox.hpp"

namespace qb {

// A program's name and its arguments. It is never passed to a shell.
using CommandLine = std::vector<std::string>;

// What placeholders such as {file} stand for, by their names without the braces.
using Placeholders = std::map<std::string, std::string>;

// A solver that is a program of its own, in any language.
struct Program {
  CommandLine run = {};
  std::vector<CommandLine> build = {};
  std::string folder = {};  // where it runs
  Placeholders placeholders = {};
  std::optional<Convention> convention = {};  // none: the strict form
  bool ignores_exit_code = false;
  CommandLine warnings = {};  // prints what the compiler finds suspicious
};

// The file that a solver was made from.
struct SourceInfo {
  std::string file;
  std::string language = {};  // empty for an executable
  std::string checksum = {};
  std::string compiler = {};  // its version
  std::string build = {};     // the command line
};

// What a judge adds to the limits for a language, such as twice the time plus a second.
struct Allowance {
  struct Rule {
    double factor = 1;
    double extra = 0;
  };
  Rule timeout, memory;
};

// How to build a source's copy again.
struct Recipe {
  Program program;
  std::vector<std::string> sources;  // from the program's folder
  std::vector<std::string> data;
  CommandLine debug_flags;  // none: it cannot be profiled
};

// A count that a source holds as a literal, and gives without a search.
struct StoredAnswer {
  std::uint32_t n = 0;
  std::string file;
  std::uint32_t line = 0;
};

// Braces around anything else stay as they are, and what is filled in is not searched again.
std::string fill_in(std::string_view text, const Placeholders& placeholders);
CommandLine fill_in(const CommandLine& line, const Placeholders& placeholders);

bool mentions(const CommandLine& line, std::string_view placeholder);

// The steps of its build, as they are run.
std::vector<CommandLine> build_steps(const Program& program);

// As it must be typed in a shell.
std::string shell_line(const CommandLine& line);

// The description of such a source.
constexpr const char* kDoesNotBuild = "does not build";

enum class ParameterType { kInteger, kReal, kBoolean, kText };

std::string name_of(ParameterType type);

struct ParameterInfo {
  std::string name;
  ParameterType type = ParameterType::kInteger;
  std::string default_value;
  std::string description;
  std::vector<std::string> choices;
};

struct Solver {
  std::string name = {};
  std::string description = {};
  bool counts = false;
  bool finds = false;
  bool counts_nodes = false;
  bool threaded = false;
  bool randomised = false;
  bool takes_queens = false;
  bool takes_blocks = false;
  bool takes_diagonals = false;
  bool has_units = false;
  std::uint32_t min_n = 1;
  std::uint32_t max_n = kMaxN;
  std::vector<ParameterInfo> parameters = {};

  std::string library = {};  // empty for a built-in solver or a program
  std::string name_in_library = {};
  std::optional<Program> program = {};
  std::string origin = {};  // where the user added it; empty for a built-in solver

  bool enumerates = false;
  std::optional<SourceInfo> source = {};
  std::string sweep = {};               // the source's name, if this is one of its builds
  std::optional<Sandbox> sandbox = {};  // for a source or an executable
  Allowance allowance = {};
  std::string submission_checksum = {};  // of all that a student's marks depend on

  // What preparing it has shown.
  std::string commit = {};
  std::optional<Failure> failure = {};  // of its build, or of the search for its convention
  std::string remedy = {};              // that may help with any failure
  std::optional<double> start_up_ns = {};
  bool is_lookup_table = false;
  bool never_answered = false;  // so that further probes would only fail too
  std::optional<Recipe> recipe = {};
  std::vector<StoredAnswer> stored = {};
  std::vector<std::string> loaded_files = {};  // the libraries that a plugin needs

  bool does(Task task) const {
    return task == Task::kCount ? counts : task == Task::kFind ? finds : enumerates;
  }
};

// Flags or a compiler, as in c++:-O3.
struct BuildChoice {
  std::string language;  // empty: any
  std::string value;
};

// Several of either for one language make a sweep.
struct BuildChoices {
  std::vector<BuildChoice> flags = {};
  std::vector<BuildChoice> compilers = {};
};

// What a config, a flag or a class folder asks for.
struct SolverSpec {
  enum class Kind {
    kName,    // of a solver, or a pattern; a file, if no solver has that name
    kPlugin,  // a shared library whose solvers keep their own names
    kFile,    // a source file, an executable or a shared library
    kCommand,
  };

  Kind kind = Kind::kPlugin;
  std::string target = {};  // the name or the file; empty for the built-in plugins
  std::string place = {};   // where it was asked for
  std::string name = {};    // empty: the target's

  std::string prefix = {};  // goes before a plugin's names, so that two builds of it can race

  ConventionChoice convention = {};
  BuildChoices build = {};
  // Those of a project's folder or of a student. Without them, the target's neighbours are
  // searched.
  std::optional<std::vector<std::string>> own_files = {};
  bool is_submission = false;

  Program command = {};
  Task task = Task::kCount;
  bool takes_queens = false;
};

// A command is threaded or randomised if its arguments ask for {threads} or {seed}.
Solver command_solver(const SolverSpec& spec);
// Makes it do the tasks and take the sizes that its output can answer.
void apply_convention(const Convention& convention, Solver& solver);
// "a.py reads N from ...", and on a second line the flags that say the same.
std::string introduction(const Solver& solver);
Settings with_allowance(Settings settings, const Solver& solver);
// The first of count, find and enumerate that it does.
Task own_task(const Solver& solver);

CommandLine command_line_for(const Program& program, const Problem& problem);

// Why the problem is outside what the solver declares, if it is.
std::optional<std::string> why_unsupported(const Solver& solver, const Problem& problem);

// `text` in the one spelling that solvers get. Throws a UserError if it is not of the type.
std::string checked_value(const ParameterInfo& parameter, const std::string& text);

// Adds a user's setting to `parameters`. Throws a UserError for a bad name or value, or a repeat.
void set_parameter(const Solver& solver, const std::string& name, const std::string& text,
                   Parameters& parameters);

}  // namespace qb

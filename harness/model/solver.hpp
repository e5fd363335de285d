// A solver as the user asks for it, and as qbench knows it.
#pragma once

#include <variant>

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
  std::string flags = {};     // those that the user added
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

enum class ParameterType { kInteger, kReal, kBoolean, kText };

std::string name_of(ParameterType type);

struct ParameterInfo {
  std::string name;
  ParameterType type = ParameterType::kInteger;
  std::string default_value;
  std::string description;
  std::vector<std::string> choices;
};

// The problems that a solver takes.
struct Abilities {
  bool counts = false;
  bool finds = false;
  bool enumerates = false;
  bool counts_nodes = false;
  bool counts_nodes_to_find = false;
  bool threaded = false;
  bool randomised = false;
  bool takes_queens = false;
  bool takes_blocks = false;
  bool takes_diagonals = false;
  bool has_units = false;
  std::uint32_t min_n = 1;
  std::uint32_t max_n = kMaxN;
  std::vector<ParameterInfo> parameters = {};
};

// A solver behind the C interface.
struct Plugin {
  std::string name = {};                       // in its library
  std::string library = {};                    // empty for a built-in solver
  std::vector<std::string> loaded_files = {};  // the libraries that it needs
};

// How the user brought a solver in.
struct Origin {
  std::string place = {};  // empty for a built-in solver
  std::string sweep = {};  // the source's name, if this is one of its builds
  Allowance allowance = {};
  std::optional<Recipe> recipe = {};
};

// What declaring and preparing a solver have shown. A journal keeps it whole.
struct SolverInfo {
  std::string description = {};
  std::optional<SourceInfo> source = {};
  std::string commit = {};  // of its files in git, with "+" if they have been changed since
  std::string submission_checksum =
      {};  // of all that its results depend on, if that is known unbuilt
  std::optional<Failure> failure = {};  // of its build, or of the search for its convention
  bool does_not_build = false;
  bool never_answered = false;  // so that further probes would only fail too
  std::string remedy = {};      // that may help with any failure
  std::optional<double> start_up_ns = {};
  bool is_lookup_table = false;  // by a probe at sizes of qbench's own choice
  std::vector<StoredAnswer> stored = {};
  std::string plugin_compiler = {};  // as a library tells it, or "unknown"
  bool is_unoptimised = false;
};

struct Solver {
  std::string name = {};
  Abilities abilities = {};
  std::variant<Plugin, Program> code = {};
  std::optional<Sandbox> sandbox = {};  // for a source or an executable
  Origin origin = {};
  SolverInfo info = {};

  // Each is null for a solver of the other kind.
  Plugin* plugin() { return std::get_if<Plugin>(&code); }
  const Plugin* plugin() const { return std::get_if<Plugin>(&code); }
  Program* program() { return std::get_if<Program>(&code); }
  const Program* program() const { return std::get_if<Program>(&code); }

  // Null for a plugin, and for a program in the strict form.
  const Convention* convention() const {
    return program() != nullptr && program()->convention ? &*program()->convention : nullptr;
  }
  bool counts_nodes(Task task) const {
    return task == Task::kCount ? abilities.counts_nodes
                                : task == Task::kFind && abilities.counts_nodes_to_find;
  }
  // A source file or an executable, and so neither a command nor a plugin.
  bool is_program_file() const { return program() != nullptr && info.source; }
  bool is_command() const { return program() != nullptr && !info.source; }
  bool does(Task task) const {
    return task == Task::kCount  ? abilities.counts
           : task == Task::kFind ? abilities.finds
                                 : abilities.enumerates;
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

// What a config or a flag asks for.
struct SolverSpec {
  enum class Kind {
    kName,    // of a solver, or a pattern; a file, if no solver has that name
    kPlugin,  // a shared library or its source, whose solvers keep their own names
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
  // Those of a project. Without them, the target's neighbours are searched.
  std::optional<std::vector<std::string>> own_files = {};
  std::string shown_file = {};      // what reports call the target, if not by its path
  bool takes_first_solver = false;  // of a plugin that has several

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
Settings with_allowance(Settings settings, const Allowance& allowance);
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

// A command of the program, described as data. Values stay text until the command reads them, so a
// flag and a config key follow the same rules.
#pragma once

#include "config/keys.hpp"
#include "model/run.hpp"
#include "util/error.hpp"
#include "util/files.hpp"

namespace qb {

// The name of an option that takes every word after "--", as it stands.
constexpr const char* kAfterDashes = "--";

struct Option {
  std::string name;   // "--threads", or "N" for a positional argument
  std::string value;  // its name in the help; empty for a switch or a positional argument
  std::string help;
  bool repeats = false;
  bool takes_dash = false;  // in place of a FILE or DIR, for standard input or output

  bool is_named() const { return name.starts_with("--") && name != kAfterDashes; }
};

struct Arguments {
  std::map<std::string, std::vector<std::string>> values;

  bool has(const std::string& name) const { return values.contains(name); }
  std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values.at(name) : std::vector<std::string>();
  }
  std::optional<std::string> text(const std::string& name) const {
    return has(name) ? std::optional(values.at(name).back()) : std::nullopt;
  }
  // `usage` shows how to give it.
  std::string required(const std::string& name, const std::string& usage) const {
    if (!has(name)) throw UserError("{} is missing; run {}", name, usage);
    return *text(name);
  }
  template <class Parse>
  auto parsed(const std::string& name, const Parse& parse) const {
    using Value = decltype(parse(std::string()));
    if (!has(name)) return std::optional<Value>();
    return std::optional<Value>(std::in_place,
                                with_context(name, [&] { return parse(*text(name)); }));
  }
};

// Words that a shell or an editor can offer for a value, by its name in the help, such as TASK.
using Suggestions = std::map<std::string, std::vector<std::string>>;

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::function<int(const Arguments&)> run;  // returns the exit code
  std::string example = {};
  std::string purpose = {};      // the heading that it is listed under
  Suggestions suggestions = {};  // for the values that only this command takes
};

// Its own, and those that every command takes.
std::vector<Option> all_options_of(const Command& command);

// Writes a run's reports into a folder and prints its summary. Returns the exit code.
using Publisher = std::function<int(const Run&, const fs::path& folder, bool with_details)>;

// Each of these has its own file.
Command run_command();
Command list_command();
Command count_command();
Command solve_command();
Command verify_command();
// With `print_marks`, that shows the run of an assignment, and gives the exit code.
Command check_command(const std::function<int(const Run&)>& print_marks = {});
Command new_command();
Command report_command(const Publisher& publisher);
Command compare_command();
Command merge_command();
Command race_command();
// Describes these, which must outlast it.
Command generate_command(const Command& program, const std::vector<Command>& commands,
                         const Form& config);

// Runs `command` with the words after the program's name, and returns the exit code. With
// `subcommands`, `command` only gives the program its name and summary.
int dispatch(const Command& command, const std::vector<Command>& subcommands,
             std::vector<std::string> words);

// Prepares the process, and runs `body` with the words after the program's name, unless the process
// was started as a worker.
int run_program(int argc, char** argv,
                const std::function<int(const std::vector<std::string>&)>& body);

// For a plugin that is about to be loaded into this process. The rest of the command runs in a
// child, and fails if that ends in any other way than by the command's own return.
void distrust_exits_of(const Solver& solver);

// Runs `body`, and turns what it throws into a message and an exit code.
int exit_code_of(const std::function<int()>& body);

}  // namespace qb

// The only file that includes CLI11.

#include "cli/command.hpp"

#include <CLI/CLI.hpp>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <new>
#include <set>

#include "exec/worker.hpp"
#include "process/process.hpp"
#include "process/resources.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

bool is_named(const Option& option) { return option.name.starts_with("--"); }

bool takes_a_program(const Command& command) {
  return std::ranges::count(command.options, kAfterDashes, &Option::name) != 0;
}

bool is_flag(const std::string& word) {
  return word.starts_with("--") || word == "-q" || word == "-v" || word == "-h";
}

// CLI11 would take --force=false for --force, and any next word for the value of --out or --out=.
void check_value(const Option& option, const std::string& value,
                 const std::set<std::string>& typed) {
  const std::string& name = option.name;
  const bool is_empty = typed.contains(name + "=");
  if (option.value.empty()) {
    if (is_empty || !with_context(name, [&] { return parse_boolean(value); }))
      throw UserError("{} takes no value; write it alone, or leave it out", name);
  } else if (is_empty || (is_flag(value) && !typed.contains(name + "=" + value))) {
    throw UserError("{} needs a value; write {} {}", name, name, option.value);
  }
}

void describe_to(CLI::App& app, const Command& command, const std::set<std::string>& typed) {
  for (const Option& option : command.options) {
    if (option.name == kAfterDashes) {
      app.footer(option.help);
      app.validate_positionals();
      continue;
    }
    CLI::Option* added = is_named(option) && option.value.empty() ? app.add_flag(option.name)
                                                                  : app.add_option(option.name);
    added->description(option.help)->type_name(option.value)->take_all();
    if (is_named(option)) {
      added->each([&](const std::string& value) { check_value(option, value, typed); });
    } else if (option.repeats) {
      added->expected(0, -1)->allow_extra_args();
    } else if (takes_a_program(command)) {
      // A word that a positional argument declines is left over, as a program's words must be.
      added->check([&app, added](const std::string&) {
        return added->empty() && std::ranges::count(app.remaining(), kAfterDashes) != 0 ? "declined"
                                                                                        : "";
      });
    }
  }
  app.add_flag_callback("-q,--quiet", [] { set_verbosity(Verbosity::kQuiet); }, "Log errors only");
  app.add_flag_callback(
      "-v,--verbose", [] { set_verbosity(Verbosity::kVerbose); }, "Log each step");
  app.set_version_flag("--version", "qbench " + this_build().version, "Print the version and exit");
  app.allow_extras();
}

Arguments arguments_of(const CLI::App& app, const Command& command, const std::string& help) {
  std::vector<std::string> names{"--help", "--quiet", "--verbose", "--version"};
  Arguments arguments;
  for (const Option& option : command.options) {
    if (option.name == kAfterDashes) continue;
    if (is_named(option)) names.push_back(option.name);
    const std::vector<std::string>& given = app.get_option(option.name)->results();
    if (given.size() > 1 && !option.repeats && !option.value.empty()) {
      throw UserError("{} is given {} times; give it once", option.name, given.size());
    }
    if (!given.empty()) arguments.values[option.name] = given;
  }
  for (bool in_program = false; const std::string& extra : app.remaining()) {
    if (in_program) {
      arguments.values[kAfterDashes].push_back(extra);
    } else if (extra == kAfterDashes) {
      in_program = takes_a_program(command);
    } else if (extra.starts_with('-')) {
      throw UserError("unknown option {}; {}", quote(extra), suggest(split(extra, '=')[0], names));
    } else {
      throw UserError("unexpected argument {}; {}see {}", quote(extra),
                      takes_a_program(command) ? "put -- before a program, or " : "", help);
    }
  }
  return arguments;
}

// Takes the subcommand's name out of `words`. A config file or a flag in its place means the first
// subcommand.
const Command* take_subcommand(const std::vector<Command>& subcommands,
                               std::vector<std::string>& words) {
  constexpr std::array kCommon{"-q", "--quiet", "-v", "--verbose", "-h", "--help", "--version"};
  if (subcommands.empty()) return nullptr;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "help") *word = "--help";
    if (std::ranges::count(kCommon, *word) != 0) continue;
    const auto named = std::ranges::find(subcommands, *word, &Command::name);
    if (named != subcommands.end()) {
      words.erase(word);
      return &*named;
    }
    std::error_code unreadable;
    if (word->starts_with('-') || word->find_first_of("./") != std::string::npos ||
        fs::is_regular_file(*word, unreadable))
      return &subcommands.front();
    throw UserError("{} is neither a command nor a config file; {}", quote(*word),
                    suggest(*word, names_in(subcommands, &Command::name)));
  }
  return nullptr;
}

// A file opened later would otherwise take the number of a closed stream, and be printed into.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace

int dispatch(const Command& command, const std::vector<Command>& subcommands,
             std::vector<std::string> words) {
  // A subcommand is parsed as a program of its own. Otherwise CLI11 would hand the words after "--"
  // back to its parent, which would look for flags in them.
  const Command* subcommand = take_subcommand(subcommands, words);
  const Command& chosen = subcommand != nullptr ? *subcommand : command;
  CLI::App app(chosen.summary, command.name + (subcommand != nullptr ? " " + chosen.name : ""));
  const auto dashes = std::ranges::find(words, kAfterDashes);
  const std::set<std::string> typed(words.begin(), dashes);
  describe_to(app, chosen, typed);
  if (subcommand == nullptr) {
    for (const Command& each : subcommands) app.add_subcommand(each.name, each.summary);
    app.require_subcommand(0, 1);
  }
  // A last flag that lacks its value takes this word instead, and so reaches check_value.
  if (dashes == words.end()) words.emplace_back(kAfterDashes);
  std::ranges::reverse(words);
  const std::string help = fmt::format("`{} --help`", app.get_name());
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return kSuccess;
  } catch (const CLI::CallForVersion& version) {
    print(version.what() + std::string("\n"));
    return kSuccess;
  } catch (const CLI::ParseError& error) {
    throw UserError("{}; see {}", error.what(), help);
  }
  if (!chosen.run) throw UserError("name a config file or a command; see {}", help);
  return chosen.run(arguments_of(app, chosen, help));
}

int run_program(int argc, char** argv,
                const std::function<int(const std::vector<std::string>&)>& body) {
  serve_if_asked({argv, argv + argc});
  occupy_closed_streams();

  exit_on_interrupts();
  std::signal(SIGPIPE, SIG_DFL);  // `qbench solve 1000000 | head -1` ends quietly
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is reported like a full disk
  return exit_code_of([&] { return body({argv + 1, argv + argc}); });
}

int exit_code_of(const std::function<int()>& body) {
  try {
    return body();
  } catch (const Interrupted& interruption) {
    show_progress("");
    return interruption.exit_code();
  } catch (const BadResult& error) {
    log_error(error.what());
    return kFailure;
  } catch (const std::bad_alloc&) {
    log_error("there is not enough memory; raise the limit on it, or ask for less");
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  return kBadInput;
}

}  // namespace qb

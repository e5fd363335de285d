#include "cli/command.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <csignal>
#include <cstring>
#include <new>
#include <ranges>
#include <set>
#include <span>

#include "cli/help.hpp"
#include "exec/machine.hpp"
#include "exec/shipped.hpp"
#include "exec/worker.hpp"
#include "process/process.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

Descriptor returned_code;  // through which a child tells its parent that the command has returned

bool takes_a_program(const Command& command) {
  return std::ranges::count(command.options, kAfterDashes, &Option::name) != 0;
}

const std::vector<Option>& common_options() {
  static const std::vector<Option> options{{"--help", "", "Print this help and exit; also -h"},
                                           {"--version", "", "Print the version and exit"},
                                           {"--quiet", "", "Log errors only; also -q"},
                                           {"--verbose", "", "Log each step; also -v"}};
  return options;
}

std::string in_long_form(const std::string& word) {
  return word == "-h" ? "--help" : word == "-q" ? "--quiet" : word == "-v" ? "--verbose" : word;
}

// -qv is -q and -v.
std::vector<std::string> with_clusters_split(const std::vector<std::string>& words) {
  std::vector<std::string> split_words;
  bool is_before_dashes = true;
  for (const std::string& word : words) {
    is_before_dashes &= word != kAfterDashes;
    if (is_before_dashes && word.size() > 2 && word[0] == '-' &&
        word.find_first_not_of("hqv", 1) == std::string::npos) {
      for (const char letter : word.substr(1)) split_words.push_back({'-', letter});
    } else {
      split_words.push_back(word);
    }
  }
  return split_words;
}

// So that 8..64 step 8 and 10..1000 x10 need no quotes.
bool continues_a_range(const std::string& value, const std::string& word) {
  if (value.find("..") == std::string::npos || std::isdigit(value.front() & 0xFF) == 0)
    return false;
  return value.ends_with(" step") || word == "step" ||
         (word.starts_with('x') && all_digits(word.substr(1)));
}

// Sorts the words of a command line into the command's options.
class WordReader {
 public:
  WordReader(const Command& command, std::string call)
      : command_(command), call_(std::move(call)), options_(all_options_of(command)) {
    std::erase_if(options_, [](const Option& each) { return each.name == kAfterDashes; });
  }

  Arguments read(std::span<const std::string> words) {
    while (!words.empty() && words.front() != kAfterDashes) {
      const std::string word = in_long_form(words.front());
      words = words.subspan(1);
      // A negative number, or the - that stands for standard input, is no option.
      if (word.size() > 1 && word[0] == '-' && std::isdigit(word[1] & 0xFF) == 0) {
        add_option(word, words);
      } else {
        add_positional(word);
      }
    }
    for (const std::string& word : words | std::views::drop(1)) {
      takes_a_program(command_) ? arguments_.values[kAfterDashes].push_back(word)
                                : add_positional(word);
    }
    return arguments_;
  }

 private:
  // Takes its value out of `rest`, unless the word has one after a "=".
  void add_option(const std::string& word, std::span<const std::string>& rest) {
    const std::string name = word.substr(0, word.find('='));
    const auto option = std::ranges::find(options_, name, &Option::name);
    if (option == options_.end()) {
      std::vector<std::string> names = names_in(options_, &Option::name);
      std::erase_if(names, [](const std::string& each) { return !each.starts_with('-'); });
      throw UserError("unknown option {}; {}", quote(word), suggest(name, names));
    }
    std::string value = word.substr(std::min(word.size(), name.size() + 1));
    if (option->value.empty()) {
      if (word != name && (value.empty() || name == "--help" ||
                           !with_context(name, [&] { return parse_boolean(value); })))
        throw UserError("{} takes no value; write it alone, or leave it out", name);
      value = "true";
    } else if (word == name && !rest.empty() && !in_long_form(rest.front()).starts_with("--")) {
      do {
        value += (value.empty() ? "" : " ") + rest.front();
        rest = rest.subspan(1);
      } while (!rest.empty() && continues_a_range(value, rest.front()));
    } else if (value.empty()) {
      throw UserError("{0} needs a value; write {0} {1}", name, option->value);
    }
    if (value == "-" && !option->takes_dash && (option->value == "FILE" || option->value == "DIR"))
      throw UserError("{} needs a path, and takes no - in its place; name a file or a folder",
                      name);
    if (arguments_.has(name) && !option->repeats && !option->value.empty())
      throw UserError("{} is given more than once; give it once", name);
    arguments_.values[name].push_back(value);
  }

  void add_positional(const std::string& word) {
    const auto open = std::ranges::find_if(options_, [&](const Option& each) {
      return !each.is_named() && (each.repeats || !arguments_.has(each.name));
    });
    if (open == options_.end())
      throw UserError("unexpected argument {}; {}see `{} --help`", quote(word),
                      takes_a_program(command_) ? "put -- before a program, or " : "", call_);
    arguments_.values[open->name].push_back(word);
  }

  const Command& command_;
  std::string call_;
  std::vector<Option> options_;
  Arguments arguments_;
};

// Takes the subcommand's name out of `words`. A config file or a flag in its place means the first
// subcommand.
const Command* take_subcommand(const std::vector<Command>& subcommands,
                               std::vector<std::string>& words) {
  if (subcommands.empty()) return nullptr;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "help") *word = "--help";
    if (std::ranges::count(common_options(), in_long_form(*word), &Option::name) != 0) continue;
    const auto named = std::ranges::find(subcommands, *word, &Command::name);
    if (named != subcommands.end()) {
      words.erase(word);
      return &*named;
    }
    std::error_code unreadable;
    if (word->starts_with('-') || word->find_first_of("./") != std::string::npos ||
        fs::is_regular_file(config_named(*word), unreadable))
      return &subcommands.front();
    std::vector<std::string> names = names_in(subcommands, &Command::name);
    std::ranges::copy(shipped_configs(), std::back_inserter(names));
    throw UserError("{} is neither a command nor a config file; {}", quote(*word),
                    suggest(*word, names));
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

std::vector<Option> all_options_of(const Command& command) {
  std::vector<Option> options = command.options;
  std::ranges::copy(common_options(), std::back_inserter(options));
  return options;
}

int dispatch(const Command& command, const std::vector<Command>& subcommands,
             std::vector<std::string> words) {
  words = with_clusters_split(words);
  const Command* subcommand = take_subcommand(subcommands, words);
  const Command& chosen = subcommand != nullptr ? *subcommand : command;
  const std::string call = command.name + (subcommand != nullptr ? " " + chosen.name : "");
  // Whoever asks for help gets it, whatever else is wrong.
  if (std::ranges::count(words.begin(), std::ranges::find(words, kAfterDashes), "--help",
                         in_long_form) != 0) {
    print(help_for(chosen, call, subcommand == nullptr ? subcommands : std::vector<Command>()));
    return kSuccess;
  }
  const Arguments arguments = WordReader(chosen, call).read(words);
  if (arguments.has("--version")) {
    print("qbench " + this_build().version + "\n");
    return kSuccess;
  }
  if (arguments.has("--quiet")) set_verbosity(Verbosity::kQuiet);
  if (arguments.has("--verbose")) set_verbosity(Verbosity::kVerbose);
  if (!chosen.run) throw UserError("name a config file or a command; see `{} --help`", call);
  return chosen.run(arguments);
}

int run_program(int argc, char** argv,
                const std::function<int(const std::vector<std::string>&)>& body) {
  serve_if_asked({argv, argv + argc});
  occupy_closed_streams();

  exit_on_interrupts();
  std::signal(SIGPIPE, SIG_DFL);  // `qbench solve 1000000 | head -1` ends quietly
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is reported like a full disk
  const int exit_code = exit_code_of([&] { return body({argv + 1, argv + argc}); });
  if (returned_code) write_all(returned_code.get(), std::to_string(exit_code), "the exit code");
  return exit_code;
}

void distrust_exits_of(const Solver& solver) {
  if (solver.plugin()->library.empty()) return;
  returned_code = memory_file();
  std::signal(SIGCHLD, SIG_DFL);  // an inherited SIG_IGN would discard the child's status
  const pid_t child = fork();
  if (child < 0) fail_with_errno("start", "a process");
  if (child == 0) return static_cast<void>(prctl(PR_SET_PDEATHSIG, SIGKILL));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (const Mapping code(returned_code.get()); !code.bytes().empty())
    _exit(static_cast<int>(parse_uint(code.bytes())));
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE) raise(SIGPIPE);
  throw_failure(solver.name, {Status::kCrashed, WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                                                    : kEndedItsProcess});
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

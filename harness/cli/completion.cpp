#include "cli/completion.hpp"

#include "exec/process_executor.hpp"
#include "exec/registry.hpp"
#include "exec/shipped.hpp"
#include "report/reports.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::vector<std::string> words_for(const std::string& value, const Suggestions& words) {
  return words.contains(value) ? words.at(value) : std::vector<std::string>();
}

std::string words_for(const Option& option, const Suggestions& words) {
  return join(words_for(option.is_named() ? option.value : option.name, words), " ");
}

// The first command also runs without its name, so its arguments may stand in place of one.
std::string first_words(std::span<const Command> commands, const Suggestions& words) {
  return words_for(commands.front().options.front(), words);
}

std::string zsh_argument(const Option& option, const Suggestions& words) {
  const std::string offered = words_for(option, words);
  const std::string action = offered.empty() ? "_files" : "{compadd -- " + offered + "; _files}";
  if (!option.is_named())
    return fmt::format("{}:{}:{}", option.repeats ? "*" : "", option.name, action);
  const std::string help = replace_all(replace_all(option.help, "\\", "\\\\"), "]", "\\]");
  if (option.value.empty()) return fmt::format("{}[{}]", option.name, help);
  return fmt::format("{}{}=[{}]:{}:{}", option.repeats ? "*" : "", option.name, help,
                     replace_all(option.value, ":", "\\:"),
                     offered.empty() ? action : "(" + offered + ")");
}

}  // namespace

Suggestions suggestions(std::span<const Command> commands) {
  ProcessExecutor executor;
  const auto name = [](auto value) { return name_of(value); };
  Suggestions words{{"SOLVER", names_in(list_plugin(executor, {}), &Solver::name)},
                    {"CONFIG", shipped_configs()},
                    {"TASK", names_in(kTasks, name)},
                    {"FORMAT", format_names()},
                    {"WAY", input_names()},
                    {"WHAT", output_names()},
                    {"METRIC", metric_names()},
                    {"ACTION", undecided_names()},
                    {"STATUS", status_names()}};
  std::erase(words.at("STATUS"), name_of(Status::kOk));
  for (const Command& each : commands)
    words.insert(each.suggestions.begin(), each.suggestions.end());
  return words;
}

std::string bash_completion(std::span<const Command> commands, const Suggestions& words) {
  std::string cases;
  for (const Command& command : commands) {
    std::vector<std::string> flags;
    std::string arguments;
    for (const Option& option : all_options_of(command)) {
      if (!option.is_named()) {
        arguments += words_for(option, words) + " ";
        continue;
      }
      flags.push_back(option.name);
      if (!option.value.empty())
        cases += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, option.name,
                             words_for(option, words));
    }
    cases += fmt::format("    {0}:*:-*) words='{1}' ;;\n    {0}:*) words='{2}' ;;\n", command.name,
                         join(flags, " "), trim(arguments));
  }
  return fmt::format(R"bash(# Completion of qbench for bash. Where no word fits, bash offers files.
_qbench() {{
  local command=${{COMP_WORDS[1]}} before=$3 words=
  case $command in {0}) ;; *) command={1} ;; esac
  [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
  ((COMP_CWORD == 1)) && [[ $2 != -* ]] && command=
  case $command:$before:$2 in
{2}    *) words='{3} {4}' ;;
  esac
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$2"
    [[ -z $words || $before == --* || -z $2 ]] || compgen -f -- "$2"
  )
}}
complete -o default -o filenames -F _qbench qbench
)bash",
                     join(names_in(commands, &Command::name), "|"), commands.front().name, cases,
                     join(names_in(commands, &Command::name), " "), first_words(commands, words));
}

std::string zsh_completion(std::span<const Command> commands, const Suggestions& words) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += "\n    " + shell_word(command.name + ":" + command.summary);
    cases += fmt::format("    {}) _arguments -S", command.name);
    for (const Option& option : all_options_of(command)) {
      if (option.name != kAfterDashes)
        cases += " \\\n      " + shell_word(zsh_argument(option, words));
    }
    cases += " ;;\n";
  }
  return fmt::format(R"zsh(#compdef qbench
_qbench() {{
  local -a commands=({0})
  if ((CURRENT == 2)) && [[ $PREFIX != -* ]]; then
    _describe command commands
    compadd -- {1}
    _files -g '*.(yaml|yml)(-.)'
    return
  fi
  case $words[2] in
    {2}) shift words; ((CURRENT--)) ;;
    *) words[1]={3} ;;
  esac
  case $words[1] in
{4}  esac
}}
if [[ $funcstack[1] == _qbench ]]; then _qbench "$@"; else compdef _qbench qbench; fi
)zsh",
                     summaries, first_words(commands, words),
                     join(names_in(commands, &Command::name), "|"), commands.front().name, cases);
}

}  // namespace qb

#include "config/keys.hpp"

#include "model/convention.hpp"
#include "model/settings.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

using enum Key::Shape;
using Keys = std::vector<Key>;

Keys joined(std::initializer_list<Keys> parts) {
  Keys all;
  for (const Keys& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Keys setting_keys() {
  Keys keys;
  for (const Setting& each : all_settings())
    keys.push_back(
        {each.key, each.help, each.member.is_list ? kValues : kValue, nullptr, each.value_name});
  return keys;
}

Keys convention_keys() {
  return {{"input", "How a source takes N: " + alternatives(input_names()), kValue, nullptr, "WAY"},
          {"arguments", "The arguments that it needs, as in '{n} {threads}'"},
          {"output", "What it prints: " + alternatives(output_names()), kValue, nullptr, "WHAT"},
          {"pattern", "A regular expression that finds its answer"},
          {"encoding", "How the sources were saved if not as UTF-8, such as cp949"},
          {"strict", "Allow only N on standard input, and the bare answer"}};
}

Keys language_keys(const Form& excuse) {
  return {{"name", "The language's name; that of a built-in one changes it"},
          {"extensions", "The extensions of its source files", kValues},
          {"headers", "The extensions of the files that they include", kValues},
          {"package", "What to install if the compiler is missing"},
          {"version", "A command that prints the compiler's version", kValues},
          {"build", "The command, or the commands, that build a program", kFree},
          {"run", "The command that runs a program", kValues},
          {"plugin", "The command that builds plugin.so", kFree},
          {"main", "A regular expression that finds a main function"},
          {"no_exit_code", "A regular expression that finds a main without a return value"},
          {"remove", "A regular expression for text to cut from the copy of the source"},
          {"driver_removes", "A regular expression for text to cut from {source}"},
          {"driver", "The text of a main program that calls a function"},
          {"method", "What {call} stands for if the function belongs to a class"},
          {"warnings", "A command that prints the compiler's warnings", kValues},
          {"dialects", "Flags for {dialect}, which are tried in turn", kValues},
          {"manifests", "Files such as go.mod, which a single source takes along", kValues},
          {"excuses", "Failures that are not the program's fault", kMaps, &excuse},
          {"declares_encoding", "A regular expression that finds a source's stated encoding"},
          {"driver_variants", "Texts for {variant} in the driver, tried in turn", kValues},
          {"locate", "A command that prints the folder above the tool's bin", kValues},
          {"environment", "NAME=VALUE for builds and calls", kValues},
          {"debug", "The compiler's flags for line numbers", kValues}};
}

}  // namespace

Forms::Forms() {
  const Keys build{{"flags", "Flags for the compiler; several race several builds", kFree},
                   {"compiler", "Such as c++:clang++; several race several builds", kFree}};
  const Key task{"task", "count (the default), find or enumerate", kValue, nullptr, "TASK"};

  defaults = {"'defaults'", setting_keys()};
  solver = {"a solver",
            {{"name", "The solver's name", kValue, nullptr, "SOLVER"},
             {"label", "Its name in the reports"},
             {"params", "Its parameters; a list or a range as a value makes a sweep", kFree}}};
  benchmark = {
      "a benchmark",
      joined({{{"name", "Its name in the reports"},
               task,
               {"solvers", "Names, patterns such as team-*, or all", kMaps, &solver, "SOLVER"},
               {"n", "The sizes to time, such as 8, 4..14, 8..64 step 8 or 100..1e6 x10", kValues},
               {"check", "More sizes, which are checked but not timed", kValues},
               {"instances", "Files of boards with constraints, in place of n", kValues},
               {"diagonals", "How many of each instance's diagonals are excluded", kValues},
               {"answers", "A CSV file with the instances' answers"},
               {"threads", "Thread counts, or all for every usable core", kValues},
               {"seeds", "The seeds of randomised solvers; new in each round by default", kValues},
               {"baseline", "The solver to compare the others with", kValue, nullptr, "SOLVER"},
               {"points", "What it is worth in an assignment"},
               {"hidden", "Whether its details are left out of the feedback"}},
              defaults.keys})};
  plugin = {"a plugin", joined({{{"file", "A source, a folder of sources or a shared library"},
                                 {"prefix", "Goes before the names of its solvers"}},
                                build})};
  command = {"a command",
             {{"name", "The solver's name"},
              task,
              {"files", "Patterns; each file that matches becomes a solver", kValues},
              {"build", "The words of the command that builds it, or a list of such", kFree},
              {"run", "The words of the command that runs it", kValues},
              {"placed_queens", "Whether it takes boards on which queens already stand"}}};
  source = {"a source",
            with_source_keys(joined({{{"file", "Source files, or patterns for them", kValues},
                                      {"name", "The solver's name"}},
                                     build}))};
  allowance = {"an allowance",
               {{"timeout", "A rule such as 2x + 1s"}, {"memory", "A rule such as 2x + 16MB"}}};
  reports = {"'reports'",
             {{"dir", "The folder that runs are written to"},
              {"formats", "The reports to write", kValues, nullptr, "FORMAT"}}};
  excuse = {"an excuse",
            {{"if", "A regular expression that the source must match"},
             {"error", "A regular expression that the failure must match"},
             {"say", "What the program's author is told"}}};
  language = {"a language", language_keys(excuse)};
  config = {
      "a config",
      joined({{{"name", "The name of the run and of its folder"},
               {"plugins", "Plugins to load: sources, folders or libraries", kMaps, &plugin},
               {"commands", "Programs with their own build and run commands", kMaps, &command},
               {"defaults", "The settings of every benchmark", kMap, &defaults},
               {"benchmarks", "Which solvers to run on which boards", kMaps, &benchmark},
               {"reports", "Where the reports go, and which are written", kMap, &reports},
               {"sources", "Source files to build and run", kMaps, &source},
               {"languages", "New languages, and changes to built-in ones", kMaps, &language},
               {"allowances", "More time or memory for a language", kNamedMaps, &allowance},
               {"note", "A sentence that is shown with the results"},
               {"profile", "Whether to list the hottest lines of each solver"}},
              convention_keys(),
              build})};
}

std::vector<Key> with_source_keys(const std::vector<Key>& first) {
  return joined(
      {first, convention_keys(), {{"n", "The one size that a program with a fixed N solves"}}});
}

const Forms& forms() {
  static const Forms all;
  return all;
}

}  // namespace qb

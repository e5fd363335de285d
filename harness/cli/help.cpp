#include "cli/help.hpp"

#include <cctype>
#include <utility>

#include "exec/machine.hpp"
#include "exec/shipped.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

struct HelpEntry {
  std::string term;
  std::string help;
  std::string example = {};
};

struct HelpSection {
  std::string heading;
  std::vector<HelpEntry> entries = {};
};

std::string usage_of(const Command& command, const std::string& call, bool has_subcommands) {
  std::string usage = call + (has_subcommands ? " COMMAND [OPTIONS]" : " [OPTIONS]");
  for (const Option& each : command.options) {
    if (each.name == kAfterDashes) {
      usage += " [-- PROGRAM...]";
    } else if (!each.is_named()) {
      usage += fmt::format(" [{}{}]", each.name, each.repeats ? "..." : "");
    }
  }
  return usage;
}

std::vector<HelpSection> sections_of(const Command& command, std::span<const Command> subcommands) {
  std::vector<HelpSection> sections;
  const auto add = [&](const std::string& heading, HelpEntry entry) {
    if (sections.empty() || sections.back().heading != heading) sections.push_back({heading});
    sections.back().entries.push_back(std::move(entry));
  };
  for (const Command& each : subcommands)
    add(each.purpose, {each.name, each.summary, each.example});
  for (const Option& each : command.options) {
    if (!each.is_named())
      add("Arguments", {each.name == kAfterDashes ? "-- PROGRAM..." : each.name, each.help});
  }
  for (const Option& each : all_options_of(command)) {
    if (each.is_named())
      add("Options", {std::string(trim(each.name + " " + each.value)), each.help});
  }
  return sections;
}

// Lines of at most 80 columns, with `term` at the start of the first.
std::string beside(const std::string& term, const std::string& text, std::size_t indent) {
  std::string done;
  std::string line = fmt::format("  {:<{}}", term, indent - 3);
  for (const std::string& word : split(text, ' ')) {
    if (line.size() + word.size() >= 80)
      done += std::exchange(line, std::string(indent - 1, ' ')) + "\n";
    line += " " + word;
  }
  return done + line + "\n";
}

std::string capitals(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  return text;
}

std::string roff(const std::string& text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

}  // namespace

std::string help_for(const Command& command, const std::string& call,
                     std::span<const Command> subcommands) {
  std::string help = fmt::format("{}.\n\nUsage: {}\n", command.summary,
                                 usage_of(command, call, !subcommands.empty()));
  if (!command.example.empty()) help += fmt::format("Example: {}\n", command.example);
  const std::size_t indent = subcommands.empty() ? 28 : 13;
  for (const auto& [heading, entries] : sections_of(command, subcommands)) {
    help += fmt::format("\n{}:\n", heading);
    for (const auto& [term, text, example] : entries) {
      help += beside(term, text, indent);
      if (!example.empty()) help += beside("", "$ " + example, indent);
    }
  }
  if (!subcommands.empty())
    help +=
        fmt::format("\n`{} COMMAND --help` lists the flags of a command. The manual is in\n{}\n",
                    call, manual_folder().string());
  return help;
}

std::string man_page_for(const Command& command, const std::string& call,
                         std::span<const Command> subcommands) {
  const std::string name = replace_all(call, " ", "-");
  std::string page = fmt::format(
      ".nr HY 0\n.TH {0} 1 \"\" \"qbench {1}\"\n.ad l\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n{3}\n",
      name, this_build().version, roff(command.summary),
      roff(usage_of(command, call, !subcommands.empty())));
  const auto example_of = [](const std::string& line) {
    return fmt::format(".EX\n{}\n.EE\n", roff(line));
  };
  for (const auto& [heading, entries] : sections_of(command, subcommands)) {
    page += fmt::format(".SH \"{}\"\n", capitals(heading));
    for (const auto& [term, text, example] : entries) {
      page += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(text));
      if (!example.empty()) page += example_of("$ " + example);
    }
  }
  if (!command.example.empty()) page += ".SH EXAMPLE\n" + example_of(command.example);
  std::vector<std::string> others;
  for (const Command& each : subcommands) others.push_back(name + "-" + each.name + "(1)");
  return page +
         fmt::format(".SH \"SEE ALSO\"\n{}\n.PP\nThe manual is installed in share/doc/qbench.\n",
                     roff(others.empty() ? "qbench(1)" : join(others, ", ")));
}

}  // namespace qb

#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace qb {

// A program's name and its arguments. It is never passed to a shell.
using CommandLine = std::vector<std::string>;

// What placeholders such as {file} stand for, by their names without the braces.
using Placeholders = std::map<std::string, std::string>;

// A solver that is a program of its own, in any language.
struct Program {
  CommandLine run;
  std::vector<CommandLine> build = {};
  std::string folder = {};  // where it runs
  Placeholders placeholders = {};
};

// Braces around anything else stay as they are, and what is filled in is not searched again.
std::string fill_in(std::string_view text, const Placeholders& placeholders);
CommandLine fill_in(const CommandLine& line, const Placeholders& placeholders);

bool mentions(const CommandLine& line, std::string_view placeholder);

// The steps of its build, as they are run.
std::vector<CommandLine> build_steps(const Program& program);

// As it must be typed in a shell.
std::string shell_line(const CommandLine& line);

}  // namespace qb

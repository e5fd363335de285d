// How to build and run a source file. source/languages.yaml has the built-in rows.
#pragma once

#include "model/solver.hpp"
#include "util/files.hpp"
#include "util/regex.hpp"

namespace qb {

// A reason why a program that fails here may be right on its author's system.
struct Incompatibility {
  Regex sign;           // in the source
  Regex error;          // in the failure's message
  std::string message;  // {lines} stands for those with the sign
};

struct Language {
  std::string name;
  std::vector<std::string> extensions = {};  // in lower case, without the dot
  std::vector<std::string> headers = {};     // the extensions of files that a source may include
  std::string package = {};                  // that installs the compiler
  CommandLine version = {};
  CommandLine locate = {};  // prints the folder of the real tool, behind any version manager
  std::vector<std::string> environment = {};  // NAME=VALUE
  std::vector<CommandLine> build = {};
  CommandLine run = {};
  std::vector<CommandLine> plugin = {};  // builds plugin.so
  CommandLine warnings = {};
  CommandLine debug = {};                    // the flags that let a profile name lines
  std::vector<std::string> dialects = {""};  // flags, tried in turn until the build succeeds
  std::vector<std::string> manifests = {};   // the names of files such as go.mod
  std::vector<Incompatibility> incompatibilities = {};

  // Regular expressions on the source.
  std::optional<Regex> main = {};  // none: any file can be run
  std::optional<Regex> no_exit_code = {};
  std::optional<Regex> remove = {};
  std::optional<Regex> driver_removes = {};
  std::optional<Regex> declares_encoding = {};

  std::string driver = {};                          // makes a program of a function
  std::vector<std::string> driver_variants = {""};  // tried in turn, like the dialects
  std::string method = {};                          // how the driver calls a function of a class
};

// The tool that builds a program, or else runs it.
const std::string& compiler_of(const Language& language);
// The row with another such tool. One that is given by its path brings its neighbours, such as
// java.
Language with_compiler(Language language, const std::string& compiler);

// In lower case, without the dot.
std::string extension_of(const fs::path& file);
// Null if there is none.
const Language* language_of(const fs::path& file, const std::vector<Language>& languages);
// ".c, .cpp, ..."
std::string known_extensions(const std::vector<Language>& languages);

}  // namespace qb

// Reads the table of languages, and the flags and compilers that name them.
#pragma once

#include "config/node.hpp"
#include "source/language.hpp"

namespace qb {

// The rows of a config, and then the built-in ones. The first row with an extension has it.
std::vector<Language> read_languages(std::span<const Node> rows = {});

// "c++:-O3", "cpp:-O3" or "-O3". Throws a UserError for an unknown language.
BuildChoice parse_build_choice(const std::string& text, const std::vector<Language>& languages);
// The same, but it must name a language and a program.
BuildChoice parse_compiler(const std::string& text, const std::vector<Language>& languages);

}  // namespace qb

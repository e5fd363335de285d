// What can be told from the text of a source file, without compiling it.
#pragma once

#include "source/language.hpp"

namespace qb {

constexpr std::size_t kMaxSource = 16 << 20;

// The bytes that the compiler is to get. They are those of the file, unless it is a notebook, has a
// byte-order mark, or is in the given `encoding`.
std::string read_source(const fs::path& file, const Language& language,
                        const std::string& encoding);

// Without comments and quoted text, as the C family writes them.
std::string code_of(const std::string& text);

// The name of the function that a site such as LeetCode would call, if the code has one.
std::optional<std::string_view> site_function(std::string_view code);
// Whether the code has a plugin's entry point.
bool defines_a_plugin(std::string_view code);

// Whether the code has words that read standard input, a file or its arguments.
bool seems_to_take_input(std::string_view code);

// The message of each incompatibility that fits the source's text and its failure.
std::vector<std::string> incompatibilities_in(std::string_view text, std::string_view failure,
                                              const Language& language);

// The Java class around `part`, which points into `code`, such as "Outer$Inner".
std::string class_around(std::string_view code, std::string_view part);
// Such as "logic.", or empty.
std::string java_package_prefix(std::string_view code);
// Where Java wants the file, by its package and its public class.
fs::path java_place(std::string_view code, const fs::path& file);

// Whether the text has the file's name without its extension, as an import or an include would.
bool refers_to(std::string_view text, const fs::path& file);

// The lines that import or include something.
std::string imports_in(std::string_view text);

// Those of a project's source files that the others serve.
std::vector<fs::path> main_programs(const std::vector<fs::path>& files,
                                    const std::vector<Language>& languages,
                                    const std::string& encoding);

}  // namespace qb

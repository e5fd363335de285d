// Small operations on names and words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qb {

constexpr std::string_view kNoBreakSpace = "\u00a0";

std::string_view trim(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& words, std::string_view separator);
// "a; b; c; and 4 more"
std::string some_of(const std::vector<std::string>& items, std::size_t most = 3);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// Lower case, with "-" for "_": the form in which keys and built-in names are compared.
std::string canonical(std::string_view name);

// "did you mean 'x'?" when a known name is close to `name`, and else the list of known names.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

// The index of `name` in `known`, compared canonically. `what` names the kind in the error.
std::size_t choose(std::string_view name, const std::vector<std::string>& known,
                   std::string_view what);

// `text` as one harmless file name: no separators, and no leading dot.
std::string file_name_for(std::string_view text);

// `word` as it must be typed in a shell.
std::string shell_word(std::string_view word);

}  // namespace qb

// Small operations on names and words.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace qb {

std::string_view trim(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& words, std::string_view separator);
// "a, b or c"
std::string alternatives(std::vector<std::string> words);
// "a; b; c; and 4 more"
std::string some_of(const std::vector<std::string>& items);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// Where `part`, which points into `text`, starts.
inline std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

// Lower case, with "-" for "_": the form in which keys and built-in names are compared.
std::string canonical(std::string_view name);

// The text that `name` gives for each of `items`.
template <class Items, class Name>
std::vector<std::string> names_in(const Items& items, const Name& name) {
  std::vector<std::string> names;
  names.reserve(std::size(items));
  for (const auto& each : items) names.emplace_back(std::invoke(name, each));
  return names;
}

// "did you mean 'x'?" when a known name is close to `name`, and else the list of known names.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

// The index of `name` in `known`, compared canonically. `what` names the kind in the error.
std::size_t choose(std::string_view name, const std::vector<std::string>& known,
                   std::string_view what);

}  // namespace qb

// A YAML document with its aliases expanded, in which every value knows where it was written.
#pragma once

#include <cstdint>
#include <vector>

#include "config/keys.hpp"
#include "util/error.hpp"
#include "util/files.hpp"

namespace qb {

struct Node {
  enum class Kind { kEmpty, kScalar, kList, kMap };

  Kind kind = Kind::kEmpty;
  std::string place = {};  // file:line:column
  std::string text = {};
  std::vector<Node> children = {};  // in a map: key, value, key, value

  bool follows_a_comma = false;  // with no space after it

  // Throws a UserError unless this is a scalar.
  const std::string& scalar() const;
  // A single value counts as a list of one.
  std::span<const Node> items() const;
  // Like items(), but there must be one.
  std::span<const Node> some_items() const;

  template <class Parse>
  auto parsed(const Parse& parse) const {
    const std::string& value = scalar();
    return with_context(place, [&] { return parse(value); });
  }
};

struct Entry {
  const Node* key;
  const Node* value;
};

// The entries of a map, with those that `<<` merges in. A repeated key is a UserError.
std::vector<Entry> entries_of(const Node& map);

// A map that may hold only the keys of its form.
class Section {
 public:
  Section(const Node& map, const Form& form);

  const Node* find(std::string_view key) const;
  const Node& require(std::string_view key, std::string_view example) const;
  std::span<const Node> items(std::string_view key) const;

  template <class Target, class Parse>
  void read(std::string_view key, Target& target, const Parse& parse) const {
    if (const Node* value = find(key)) target = value->parsed(parse);
  }

 private:
  const Node& map_;
  std::string what_;
  std::vector<Entry> entries_;
};

// Whether a list is written as a number with separators would be, such as [99,991].
bool looks_like_one_number(const Node& list);

// Throws a UserError for such a number within a list, as in [8, 99,991] or [1,000].
void refuse_separators_in(const Node& list);

// Replaces `numbers` with what `add` makes of each item, if there is a list.
template <class Add>
void read_numbers(const Node* list, std::vector<std::uint64_t>& numbers, const Add& add) {
  if (list == nullptr) return;
  refuse_separators_in(*list);
  numbers.clear();
  for (const Node& item : list->some_items()) {
    item.parsed([&](const std::string& text) { add(text, numbers); });
  }
}

// A leading "~/" is the home folder.
fs::path path_in(const Node& node, const fs::path& folder);

// What one or more patterns such as submissions/*.cpp match, in order. No match is a UserError,
// and a folder without the file adds a warning.
std::vector<fs::path> paths_matching(const Node& patterns, const fs::path& folder,
                                     std::vector<std::string>& warnings);

constexpr std::size_t kMaxConfig = 1 << 20;

// Parses the one document in `text`, in bounded time and memory. `file` starts every place.
Node parse_yaml(std::string text, const std::string& file);

}  // namespace qb

// A YAML document with its aliases expanded, in which every value knows where it was written.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "text/error.hpp"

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
    return at(place, [&] { return parse(value); });
  }
};

struct Entry {
  const Node* key;
  const Node* value;
};

// The entries of a map, with those that `<<` merges in. A repeated key is a UserError.
std::vector<Entry> entries_of(const Node& map);

// A map that may hold only the given keys.
class Section {
 public:
  // `what` names the map in errors, such as "a benchmark".
  Section(const Node& map, std::string what, const std::vector<std::string>& keys);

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

}  // namespace qb

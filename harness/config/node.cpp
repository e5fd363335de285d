#include "config/node.hpp"

#include <algorithm>
#include <set>

#include "text/choice.hpp"
#include "text/escape.hpp"
#include "text/words.hpp"

namespace qb {

const std::string& Node::scalar() const {
  switch (kind) {
    case Kind::kEmpty:
      throw UserError("{}: the value is missing; write one, or remove this", place);
    case Kind::kList:
      throw UserError("{}: expected one value, not a list; remove the brackets or dashes", place);
    case Kind::kMap:
      throw UserError("{}: expected one value, not a map; put text with {{ or ': ' in quotes",
                      place);
    case Kind::kScalar:
      break;
  }
  return text;
}

std::span<const Node> Node::items() const {
  if (kind == Kind::kList || kind == Kind::kEmpty) return children;
  return {this, 1};
}

std::span<const Node> Node::some_items() const {
  if (items().empty()) throw UserError("{}: the list is empty; give at least one value", place);
  return items();
}

std::vector<Entry> entries_of(const Node& map) {
  if (map.kind != Node::Kind::kMap && map.kind != Node::Kind::kEmpty) {
    throw UserError(
        "{}: expected keys with values here; write 'key: value', with a space after "
        "the colon",
        map.place);
  }
  std::vector<Entry> entries;
  std::vector<Entry> merged;
  std::set<std::string> seen;
  for (std::size_t index = 0; index + 1 < map.children.size(); index += 2) {
    const Entry entry{&map.children[index], &map.children[index + 1]};
    if (!seen.insert(canonical(entry.key->scalar())).second) {
      throw UserError("{}: the key {} is repeated; keep one", entry.key->place,
                      quote(entry.key->text));
    }
    if (entry.key->text != "<<") {
      entries.push_back(entry);
      continue;
    }
    for (const Node& source : entry.value->items()) {
      for (const Entry& each : entries_of(source)) merged.push_back(each);
    }
  }
  for (const Entry& entry : merged) {
    if (seen.insert(canonical(entry.key->text)).second) entries.push_back(entry);
  }
  return entries;
}

Section::Section(const Node& map, std::string what, const std::vector<std::string>& keys)
    : map_(map), what_(std::move(what)), entries_(entries_of(map)) {
  for (const Entry& entry : entries_) {
    entry.key->parsed([&](const std::string& key) {
      if (key.find(':') != std::string::npos)
        throw UserError("unknown key {}; put a space after the colon", quote(key));
      if (const std::vector<std::string> parts = split(key, '.');
          parts.size() == 2 && std::ranges::count(keys, canonical(parts[0])) != 0)
        throw UserError("unknown key {}; put one within the other, as in {}: {{{}: ...}}",
                        quote(key), one_line(parts[0]), one_line(parts[1]));
      return choose(key, keys, "key");
    });
  }
}

const Node* Section::find(std::string_view key) const {
  for (const Entry& entry : entries_) {
    if (canonical(entry.key->text) == canonical(key)) return entry.value;
  }
  return nullptr;
}

const Node& Section::require(std::string_view key, std::string_view example) const {
  if (const Node* value = find(key)) return *value;
  throw UserError("{}: {} needs '{}'; add a line such as '{}: {}'", map_.place, what_, key, key,
                  example);
}

std::span<const Node> Section::items(std::string_view key) const {
  const Node* value = find(key);
  return value == nullptr ? std::span<const Node>() : value->items();
}

}  // namespace qb

#include "config/node.hpp"

#include <glob.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Whether YAML may have cut one number in two here.
bool splits_a_number(const Node& before, const Node& item) {
  return item.follows_a_comma && all_digits(item.text) &&
         looks_like_digit_groups(before.text, item.text);
}

// The folder's own name may hold characters that mean something in a pattern.
std::string literal(const fs::path& folder) {
  std::string escaped;
  for (const char letter : folder.string()) {
    if (std::string_view("\\*?[").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

// A name matches in the form that keyboards type, and in the one that macOS stores.
std::vector<fs::path> expand(const std::string& pattern, const fs::path& folder) {
  std::set<fs::path> paths;
  for (const std::string& form : std::set{pattern, composed(pattern), decomposed(pattern)}) {
    glob_t found{};
    glob((fs::path(literal(folder)) / form).c_str(), GLOB_NOSORT, nullptr, &found);
    paths.insert(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
  }
  return {paths.begin(), paths.end()};
}

std::string remedy_for_no_match(const std::string& pattern, const fs::path& folder) {
  if (pattern.find('\\') != std::string::npos) return "write / between folders, and not \\";
  if (pattern.find("**") != std::string::npos)
    return "write one * for each level of folders, since ** is not supported";
  return "paths are relative to the config's folder, " + folder.string();
}

// With */Main.java, a folder whose file has another name must not vanish from the report unseen.
void warn_of_folders_left_out(const fs::path& pattern, const fs::path& base,
                              std::vector<std::string>& warnings) {
  for (const fs::path& folder : expand(pattern.parent_path() / "." / "", base)) {
    if (!expand(pattern.filename(), folder).empty()) continue;
    warnings.push_back(fmt::format("{} has no {}, and is left out.",
                                   folder.lexically_normal().lexically_proximate(base).string(),
                                   pattern.filename().string()));
  }
}

}  // namespace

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

Section::Section(const Node& map, const Form& form)
    : map_(map), what_(form.what), entries_(entries_of(map)) {
  const std::vector<std::string> keys = names_in(form.keys, &Key::name);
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

bool looks_like_one_number(const Node& list) {
  const std::span<const Node> items = list.items();
  return items.size() > 1 && items[0].text.size() <= 3 &&
         std::ranges::adjacent_find(items, std::not_fn(splits_a_number)) == items.end();
}

void refuse_separators_in(const Node& list) {
  const std::span<const Node> items = list.items();
  if (items.size() < 2) return;
  const bool has_spaces = !std::ranges::all_of(items.subspan(1), &Node::follows_a_comma);
  for (std::size_t index = 1; index < items.size(); ++index) {
    const Node& before = items[index - 1];
    const Node& item = items[index];
    if (!splits_a_number(before, item) || !(has_spaces || item.text.starts_with('0'))) continue;
    throw UserError("{}: {} is ambiguous; write {} for one number, or put a space after the comma",
                    before.place, quote(before.text + "," + item.text),
                    quote(before.text + item.text));
  }
}

fs::path path_in(const Node& node, const fs::path& folder) {
  const std::string& text = node.scalar();
  if (text.empty()) throw UserError("{}: the path is empty; write one", node.place);
  if (text.size() > 2 && text.substr(1, 2) == ":\\")
    throw UserError("{}: {} is a Windows path; write one with /, such as results/today", node.place,
                    quote(text));
  const char* home = std::getenv("HOME");
  if (text.starts_with("~/") && home != nullptr) return fs::path(home) / text.substr(2);
  return folder / text;
}

std::vector<fs::path> paths_matching(const Node& patterns, const fs::path& folder,
                                     std::vector<std::string>& warnings) {
  std::vector<fs::path> all;
  for (const Node& pattern : patterns.some_items()) {
    std::error_code unreadable;
    const fs::path relative = path_in(pattern, "");
    const fs::path plain = path_in(pattern, folder);
    const bool is_plain = fs::exists(plain, unreadable);
    const std::vector<fs::path> paths = is_plain ? std::vector{plain} : expand(relative, folder);
    if (paths.empty()) {
      throw UserError("{}: no file matches {}; {}", pattern.place, quote(pattern.text),
                      remedy_for_no_match(pattern.text, folder));
    }
    if (!is_plain) warn_of_folders_left_out(relative, folder, warnings);
    all.insert(all.end(), paths.begin(), paths.end());
  }
  return all;
}

}  // namespace qb

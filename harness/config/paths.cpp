#include "config/paths.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstdlib>

#include "text/escape.hpp"

namespace qb {
namespace {

// The folder's own name may hold characters that mean something in a pattern.
std::string literal(const fs::path& folder) {
  std::string escaped;
  for (const char letter : folder.string()) {
    if (std::string_view("\\*?[").find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

std::vector<fs::path> expand(const fs::path& pattern) {
  glob_t found{};
  glob(pattern.c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  std::ranges::sort(paths);
  return paths;
}

std::string remedy_for_no_match(const std::string& pattern, const fs::path& folder) {
  if (pattern.find('\\') != std::string::npos) return "write / between folders, and not \\";
  if (pattern.find("**") != std::string::npos)
    return "write one * for each level of folders, since ** is not supported";
  return "paths are relative to the config's folder, " + folder.string();
}

// With */Main.java, a student who named the file otherwise must not vanish from the report unseen.
void warn_of_folders_left_out(const fs::path& pattern, const fs::path& base,
                              std::vector<std::string>& warnings) {
  for (const fs::path& folder : expand(pattern.parent_path() / "")) {
    if (!expand(literal(folder) / pattern.filename()).empty()) continue;
    warnings.push_back(fmt::format("{} has no {}, and is left out.",
                                   folder.lexically_proximate(base).string(),
                                   pattern.filename().string()));
  }
}

}  // namespace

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
    const fs::path escaped = path_in(pattern, literal(folder));
    const fs::path plain = path_in(pattern, folder);
    const bool is_plain = fs::exists(plain, unreadable);
    const std::vector<fs::path> paths = is_plain ? std::vector{plain} : expand(escaped);
    if (paths.empty()) {
      throw UserError("{}: no file matches {}; {}", pattern.place, quote(pattern.text),
                      remedy_for_no_match(pattern.text, folder));
    }
    if (!is_plain) warn_of_folders_left_out(escaped, folder, warnings);
    all.insert(all.end(), paths.begin(), paths.end());
  }
  return all;
}

}  // namespace qb

#include "config/paths.hpp"

#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstdlib>

#include "io/console.hpp"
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

// With */Main.java, a student who named the file otherwise must not vanish from the report unseen.
void warn_of_folders_left_out(const fs::path& pattern) {
  for (const fs::path& folder : expand(pattern.parent_path() / "")) {
    if (!expand(literal(folder) / pattern.filename()).empty()) continue;
    log_warning(
        fmt::format("{} has no {}, and is left out", folder.string(), pattern.filename().string()));
  }
}

}  // namespace

fs::path path_in(const Node& node, const fs::path& folder) {
  const std::string& text = node.scalar();
  if (text.empty()) throw UserError("{}: the path is empty; write one", node.place);
  const char* home = std::getenv("HOME");
  if (text.starts_with("~/") && home != nullptr) return fs::path(home) / text.substr(2);
  return folder / text;
}

std::vector<fs::path> paths_matching(const Node& patterns, const fs::path& folder) {
  std::vector<fs::path> all;
  for (const Node& pattern : patterns.some_items()) {
    std::error_code unreadable;
    const fs::path escaped = path_in(pattern, literal(folder));
    const bool is_plain = fs::exists(path_in(pattern, folder), unreadable);
    const std::vector<fs::path> paths =
        is_plain ? std::vector{path_in(pattern, folder)} : expand(escaped);
    if (paths.empty()) {
      throw UserError("{}: no file matches {}; {}", pattern.place, quote(pattern.text),
                      pattern.text.find("**") != std::string::npos
                          ? "write one * for each level of folders, since ** is not supported"
                          : "paths are relative to the config's folder, " + folder.string());
    }
    if (!is_plain) warn_of_folders_left_out(escaped);
    all.insert(all.end(), paths.begin(), paths.end());
  }
  return all;
}

}  // namespace qb

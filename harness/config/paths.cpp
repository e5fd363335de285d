#include "config/paths.hpp"

#include "text/encoding.hpp"
#include "text/words.hpp"

#include <glob.h>

#include <algorithm>
#include <cstdlib>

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

}  // namespace

fs::path path_in(const Node& node, const fs::path& folder) {
  const std::string& text = node.scalar();
  if (text.empty()) throw UserError("{}: the path is empty; write one", node.place);
  const char* home = std::getenv("HOME");
  if (text.starts_with("~/") && home != nullptr) return fs::path(home) / text.substr(2);
  return folder / text;
}

std::vector<fs::path> paths_matching(const Node& pattern, const fs::path& folder) {
  std::error_code unreadable;
  if (fs::exists(path_in(pattern, folder), unreadable)) return {path_in(pattern, folder)};
  glob_t found{};
  glob(path_in(pattern, literal(folder)).c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  if (paths.empty()) {
    throw UserError("{}: no file matches {}; paths are relative to the config's folder, {}",
                    pattern.place, quote(pattern.text), folder.string());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace qb

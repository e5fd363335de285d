#include "source/project_files.hpp"

#include <algorithm>

#include "source/source_text.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// What IDEs and package managers generate.
bool is_generated(const std::string& folder) {
  static const Regex names(
      "(?i)^(?:build|out|target|obj|dist|debug|release|x64|cmake-build-.*|CMakeFiles|nbproject|"
      "v?env|site-packages|__pycache__|__MACOSX)$");
  return names.find_in(folder).has_value();
}

// A program may need what is in these, but is not among it.
bool holds_libraries(const fs::path& folder) {
  return folder == "node_modules" || folder == "vendor";
}

}  // namespace

bool is_clutter(const fs::path& path) {
  const std::string name = canonical(path.filename().string());
  std::error_code unreadable;
  return name.starts_with('.') || name == "--macosx" || name == "--pycache--" ||
         name == "thumbs.db" || name == "desktop.ini" ||
         (canonical(path.stem().string()) == "readme" && !fs::is_directory(path, unreadable));
}

// Only plain files count, and links to those of the same project.
std::vector<fs::path> files_below(const fs::path& root) {
  constexpr std::size_t kMaxFiles = 20'000;
  std::error_code error;
  if (fs::is_regular_file(root, error)) return {root};
  if (!fs::is_directory(root, error)) throw UserError("it is neither a file nor a folder");
  const fs::path inside = fs::canonical(root, error);
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator each(root, error), end; each != end;
       each.increment(error)) {
    std::error_code unreadable;
    const fs::path& path = each->path();
    if (is_clutter(path) || (each->is_directory(unreadable) && is_generated(path.filename()))) {
      each.disable_recursion_pending();
    } else if (each->is_regular_file(unreadable) &&
               is_within(fs::canonical(path, unreadable), inside)) {
      files.push_back(path);
    }
    if (files.size() > kMaxFiles)
      throw UserError("there are over {} files; keep only the program's", grouped(kMaxFiles));
  }
  if (error)
    throw UserError("a folder cannot be read ({}); check its permissions and its depth",
                    error.message());
  std::ranges::sort(files);
  return files;
}

ProjectFiles project_in(const std::vector<fs::path>& files, const fs::path& root,
                        const std::vector<Language>& languages, const std::string& encoding) {
  const auto names_of = [&](const std::vector<fs::path>& some) {
    return some_of(names_in(some, [&](const fs::path& file) {
      return name_text(file.lexically_relative(root).string());
    }));
  };
  std::vector<fs::path> sources = files;
  std::erase_if(sources, [&](const fs::path& file) {
    return language_of(file, languages) == nullptr ||
           std::ranges::any_of(file.lexically_relative(root), holds_libraries);
  });
  if (files.empty()) throw UserError("the folder is empty, apart from generated files and links");
  if (sources.empty())
    throw UserError("there is an unknown extension, in {}; the known ones are {}", names_of(files),
                    known_extensions(languages));
  const std::vector<fs::path> programs = main_programs(sources, languages, encoding);
  if (programs.size() > 1)
    throw UserError("there are {} main programs, {}; keep one", programs.size(),
                    names_of(programs));
  return {programs.front(), {files.begin(), files.end()}};
}

}  // namespace qb

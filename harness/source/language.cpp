#include "source/language.hpp"

#include <algorithm>
#include <set>

#include "util/strings.hpp"

namespace qb {

const std::string& compiler_of(const Language& language) {
  return (language.build.empty() ? language.run : language.build.front()).front();
}

Language with_compiler(Language language, const std::string& compiler) {
  const std::string usual = compiler_of(language);
  const fs::path chosen =
      fs::path(compiler).has_parent_path() ? fs::absolute(compiler) : fs::path(compiler);
  const auto replace_in = [&](CommandLine& line) {
    if (line.empty()) return;
    std::error_code absent;
    const fs::path neighbour = chosen.parent_path() / line.front();
    if (line.front() == usual) {
      line.front() = chosen;
    } else if (chosen.has_parent_path() && fs::is_regular_file(neighbour, absent)) {
      line.front() = neighbour;
    }
  };
  for (CommandLine* line : {&language.run, &language.version, &language.locate}) replace_in(*line);
  for (auto* steps : {&language.build, &language.plugin}) std::ranges::for_each(*steps, replace_in);
  if (compiler != usual) language.package.clear();
  return language;
}

std::string extension_of(const fs::path& file) {
  const std::string extension = file.extension();
  return extension.empty() ? "" : canonical(extension.substr(1));
}

const Language* language_of(const fs::path& file, const std::vector<Language>& languages) {
  const auto found = std::ranges::find_if(languages, [&](const Language& each) {
    return std::ranges::count(each.extensions, extension_of(file)) != 0;
  });
  return found == languages.end() ? nullptr : &*found;
}

std::string known_extensions(const std::vector<Language>& languages) {
  std::set<std::string> all;
  for (const Language& each : languages) all.insert(each.extensions.begin(), each.extensions.end());
  return "." + join({all.begin(), all.end()}, ", .");
}

}  // namespace qb

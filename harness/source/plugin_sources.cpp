#include "source/plugin_sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/project.hpp"
#include "source/project_files.hpp"
#include "source/source_text.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Each source that includes <qbench/plugin.h> leaves its path, as the compiler was given it.
std::vector<fs::path> sources_named_in(std::string_view bytes, const fs::path& folder) {
  constexpr std::string_view kMark = "qbench source: ";
  std::vector<fs::path> sources;
  for (std::size_t start = 0; (start = bytes.find(kMark, start)) != std::string_view::npos;) {
    start += kMark.size();
    const fs::path named = bytes.substr(start, bytes.find('\0', start) - start);
    for (const fs::path& base : {folder, folder.parent_path(), fs::current_path()}) {
      if (std::error_code absent; !fs::is_regular_file(base / named, absent)) continue;
      sources.push_back((base / named).lexically_normal());
      break;
    }
  }
  return sources;
}

}  // namespace

std::vector<SolverSpec> plugin_sources(const SolverSpec& spec,
                                       const std::vector<Language>& languages) {
  std::error_code absent;
  const bool is_folder = fs::is_directory(spec.target, absent);
  if (!is_folder && language_of(spec.target, languages) == nullptr) return {};
  return with_context(spec.place, [&] {
    const std::vector<fs::path> files =
        is_folder ? files_below(spec.target) : std::vector<fs::path>{spec.target};
    std::vector<SolverSpec> found;
    for (const fs::path& file : files) {
      const Language* language = language_of(file, languages);
      if (language == nullptr || language->plugin.empty() ||
          !defines_a_plugin(code_of(read_source(file, *language, spec.convention.encoding))))
        continue;
      found.emplace_back(spec).target = file.lexically_proximate(fs::current_path());
      if (is_folder) found.back().own_files.emplace(files.begin(), files.end());
    }
    if (found.empty())
      throw UserError(
          "{} has no plugin's entry point; add QBENCH_PLUGIN(...) to a C++ source, or give a "
          "program to `qbench race` or to a config's `sources`",
          spec.target);
    return found;
  });
}

void warn_if_stale(const fs::path& library, const std::vector<Language>& languages) {
  std::error_code absent;
  if (!fs::is_regular_file(library, absent)) return;
  const Mapping content(open_for_reading(library).get());
  const auto built = fs::last_write_time(library, absent);
  std::set<std::string> newer;
  for (const fs::path& source :
       sources_named_in(content.bytes(), fs::absolute(library).parent_path())) {
    const Language* language = language_of(source, languages);
    if (language == nullptr) continue;
    for (const fs::path& file : files_near(source, *language, "")) {
      // The library's symbols name each source that went into it.
      const bool is_used =
          language_of(file, languages) == nullptr ||
          content.bytes().find(file.filename().native() + '\0') != std::string_view::npos;
      if (is_used && fs::last_write_time(file, absent) > built)
        newer.insert(name_text(file.lexically_proximate(fs::current_path()).native()));
    }
  }
  if (!newer.empty())
    log_warning(
        fmt::format("{} is older than its source ({}), so it may not have your last edit; build it "
                    "again, or name the source in its place",
                    library.lexically_proximate(fs::current_path()).string(),
                    some_of({newer.begin(), newer.end()})));
}

}  // namespace qb

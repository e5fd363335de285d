#include "bench/submissions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bench/journal.hpp"
#include "bench/source_text.hpp"
#include "util/encoding.hpp"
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
  if (error) throw UserError("a folder cannot be read: {}; correct that", error.message());
  std::ranges::sort(files);
  return files;
}

std::string decoded_name(const fs::path& name, const std::string& encoding) {
  // A name that is valid UTF-8 was decoded when the class was unpacked.
  return name_text(encoding.empty() || valid_utf8(name.native()) == name.native()
                       ? name.native()
                       : decode_text(name.native(), encoding.c_str()));
}

std::string file_names(const std::vector<fs::path>& files) {
  return some_of(names_in(files, [](const fs::path& file) {
    return name_text((file.parent_path().filename() / file.filename()).string());
  }));
}

bool is_archive(const fs::path& file) {
  return std::ranges::count(
             std::array{"zip", "tar", "gz", "tgz", "xz", "bz2", "7z", "rar", "jar", "egg"},
             extension_of(file)) != 0;
}

Submission submission_of(const std::string& student, const std::vector<fs::path>& paths,
                         const std::vector<Language>& languages, const std::string& encoding) try {
  std::vector<fs::path> files;
  std::vector<fs::path> sources;
  for (const fs::path& path : paths) {
    for (const fs::path& file : files_below(path)) {
      files.push_back(file);
      if (language_of(file, languages) != nullptr &&
          std::ranges::none_of(file.lexically_relative(path), holds_libraries))
        sources.push_back(file);
    }
  }
  if (files.empty()) throw UserError("the folder is empty, apart from generated files and links");
  if (sources.empty() && std::ranges::any_of(files, is_archive))
    throw UserError("there is only an archive, {}; unpack it", file_names(files));
  if (sources.empty())
    throw UserError("there is an unknown extension, in {}; the known ones are {}",
                    file_names(files), known_extensions(languages));
  const std::vector<fs::path> programs = main_programs(sources, languages, encoding);
  if (programs.size() > 1)
    throw UserError("there are {} main programs, {}; keep one", programs.size(),
                    file_names(programs));
  return {student, programs.front(), {files.begin(), files.end()}};
} catch (const UserError& error) {
  return {.student = student, .file = paths.front(), .problem = error.what()};
}

}  // namespace

Submission one_submission(const fs::path& path, const std::vector<Language>& languages,
                          const std::string& encoding) {
  const fs::path whole = (fs::absolute(path) / "").lexically_normal().parent_path();
  return submission_of(
      decoded_name(fs::is_directory(path) ? whole.filename() : path.stem(), encoding), {path},
      languages, encoding);
}

std::vector<Submission> submissions_in(const fs::path& folder, const fs::path& out,
                                       const std::vector<Language>& languages,
                                       const std::string& encoding) {
  std::map<std::string, std::vector<fs::path>> by_student;
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    std::error_code absent;
    if (is_clutter(entry) || fs::equivalent(entry, out, absent) ||
        fs::exists(entry / kJournalName, absent))
      continue;
    by_student[decoded_name(fs::is_directory(entry, absent) ? entry.filename() : entry.stem(),
                            encoding)]
        .push_back(entry);
  }
  std::vector<Submission> submissions;
  submissions.reserve(by_student.size());
  for (const auto& [student, paths] : by_student)
    // A link could lead to a classmate's work, or to the teacher's.
    submissions.push_back(
        std::ranges::any_of(paths, [](const fs::path& path) { return fs::is_symlink(path); })
            ? Submission{.student = student,
                         .file = paths.front(),
                         .problem = "it is a link; put the files themselves in its place"}
            : submission_of(student, paths, languages, encoding));
  return submissions;
}

}  // namespace qb

#include "bench/submissions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bench/journal.hpp"
#include "bench/source_text.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

bool is_clutter(const fs::path& path) {
  const std::string name = canonical(path.filename().string());
  return name.starts_with('.') || name == "--macosx" || name == "--pycache--" ||
         name == "thumbs.db" || name == "desktop.ini" ||
         (canonical(path.stem().string()) == "readme" && !fs::is_directory(path));
}

void add_files(const fs::path& path, std::vector<fs::path>& files, int depth = 0) {
  constexpr int kMaxDepth = 16;  // ends a circle of links
  std::error_code unreadable;
  if (!fs::is_directory(path, unreadable)) return files.push_back(path);
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(path, unreadable), {})) {
    if (!is_clutter(entry) && depth < kMaxDepth) add_files(entry, files, depth + 1);
  }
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
                         const std::vector<Language>& languages) try {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) add_files(path, files);
  if (files.empty()) throw UserError("the folder is empty");
  std::vector<fs::path> sources = files;
  std::erase_if(sources,
                [&](const fs::path& file) { return language_of(file, languages) == nullptr; });
  if (sources.empty() && std::ranges::any_of(files, is_archive))
    throw UserError("there is only an archive, {}; unpack it", file_names(files));
  if (sources.empty())
    throw UserError("there is an unknown extension, in {}; the known ones are {}",
                    file_names(files), known_extensions(languages));
  const std::vector<fs::path> programs = main_programs(sources, languages);
  if (programs.size() > 1)
    throw UserError("there are {} main programs, {}; keep one", programs.size(),
                    file_names(programs));
  return {student, programs.front(), {files.begin(), files.end()}};
} catch (const UserError& error) {
  return {.student = student, .file = paths.front(), .problem = error.what()};
}

}  // namespace

Submission one_submission(const fs::path& path, const std::vector<Language>& languages) {
  const fs::path whole = fs::weakly_canonical(fs::absolute(path) / "").parent_path();
  return submission_of(
      name_text((fs::is_directory(path) ? whole.filename() : path.stem()).string()), {path},
      languages);
}

std::vector<Submission> submissions_in(const fs::path& folder, const fs::path& out,
                                       const std::vector<Language>& languages) {
  std::map<std::string, std::vector<fs::path>> by_student;
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    std::error_code absent;
    if (is_clutter(entry) || fs::equivalent(entry, out, absent) ||
        fs::exists(entry / kJournalName, absent))
      continue;
    by_student[name_text(
                   (fs::is_directory(entry, absent) ? entry.filename() : entry.stem()).string())]
        .push_back(entry);
  }
  std::vector<Submission> submissions;
  submissions.reserve(by_student.size());
  for (const auto& [student, paths] : by_student)
    submissions.push_back(submission_of(student, paths, languages));
  return submissions;
}

}  // namespace qb

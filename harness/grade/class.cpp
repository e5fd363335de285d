#include "grade/class.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "grade/archive.hpp"
#include "model/run.hpp"
#include "util/encoding.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string decoded_name(const std::string& name, const std::string& encoding) {
  // A name that is valid UTF-8 was decoded when the class was unpacked.
  return name_text(
      encoding.empty() || valid_utf8(name) == name ? name : decode_text(name, encoding.c_str()));
}

std::vector<fs::path> entries_in(const fs::path& folder) {
  std::vector<fs::path> entries(fs::directory_iterator(folder), {});
  std::erase_if(entries, is_clutter);
  std::ranges::sort(entries);
  return entries;
}

// An archive beside a source may hold the real program, a copy of that source, or only data.
void unpack_among(std::set<fs::path>& files, const std::vector<Language>& languages,
                  const std::string& encoding) {
  constexpr int kMaxNesting = 3;
  Quota quota;
  const auto is_source = [&](const fs::path& file) {
    return language_of(file, languages) != nullptr;
  };
  std::set<std::string> sources;  // by their checksums
  for (const fs::path& file : files | std::views::filter(is_source))
    sources.insert(checksum_of_file(file));
  for (int depth = 0; depth == 0 || (depth < kMaxNesting && std::ranges::none_of(files, is_source));
       ++depth) {
    for (const fs::path& file : std::set(files)) {
      if (!is_archive(file)) continue;
      const fs::path inside = file.native() + ".unpacked";
      try {
        unpack(file, inside, encoding, [&](const fs::path&) -> Quota& { return quota; });
      } catch (const MachineFault&) {
        throw;
      } catch (const UserError& error) {
        if (sources.empty())
          throw UserError("{}: {}", name_text(file.filename().string()), error.what());
        continue;
      }
      std::ranges::copy_if(files_below(inside), std::inserter(files, files.end()),
                           [&](const fs::path& each) {
                             return sources.empty() ||
                                    (is_source(each) && !sources.contains(checksum_of_file(each)));
                           });
      if (sources.empty()) files.erase(file);
    }
  }
}

// An export may lie in a folder within a folder.
fs::path folder_of_the_export(const fs::path& root) {
  for (fs::path folder = root;;) {
    const std::vector<fs::path> entries = entries_in(folder);
    if (std::ranges::any_of(entries, is_exported)) return folder;
    if (entries.size() != 1 || !fs::is_directory(fs::symlink_status(entries[0]))) return root;
    folder = entries[0];
  }
}

// Students of one name are told apart by their ids, or else by a number. One who was graded before
// keeps the name from then, and nobody else gets it.
void make_names_differ(std::vector<Author>& authors, const Roster& earlier) {
  std::map<std::string, int> counts;
  for (const Author& each : authors) ++counts[each.name];
  std::set<std::string> taken;
  for (Author& each : authors) {
    const std::string with_id = each.name + " (" + each.id + ")";
    const auto known = [&](const std::string& name) {
      const auto found = std::ranges::find(earlier, name, &Student::name);
      return found != earlier.end() ? found->id : "";
    };
    const bool has_namesake = known(each.name).empty()
                                  ? counts[each.name] > 1 || known(with_id) == each.id
                                  : known(each.name) != each.id;
    if (has_namesake && !each.id.empty()) each.name = with_id;
    const std::string plain = each.name;
    for (int number = 2; !taken.insert(each.name).second; ++number)
      each.name = fmt::format("{} ({})", plain, number);
  }
  std::ranges::stable_sort(authors, {}, &Author::name);
}

ProjectFiles project_with_main(const std::set<fs::path>& files, const fs::path& root,
                               const std::string& main, const std::vector<Language>& languages) {
  std::vector<fs::path> named;
  std::vector<std::string> sources;
  for (const fs::path& file : files) {
    if (language_of(file, languages) == nullptr) continue;
    const std::string& name = sources.emplace_back(
        replace_all(name_text(file.lexically_relative(root).native()), ".unpacked/", "/"));
    if (name == main) return {file, {files.begin(), files.end()}};
    if (name.ends_with("/" + main)) named.push_back(file);
  }
  if (named.size() != 1)
    throw UserError(
        "the assignment names {} as the main program, which is not one of the sources; {}",
        quote(main), suggest(main, sources));
  return {named.front(), {files.begin(), files.end()}};
}

std::string sentences_on(const Export& found, std::size_t entries, const std::string& encoding) {
  const std::string source =
      found.systems.empty()
          ? "a plain folder"
          : "an export from " + join({found.systems.begin(), found.systems.end()}, " and ");
  const auto name = [&](const fs::path& each) { return decoded_name(each.filename(), encoding); };
  return fmt::format(
      "This is {}, with {} in {}.{}", source, plural(found.authors.size(), "student"),
      entries == 1 ? "1 file or folder" : grouped(entries) + " files or folders",
      found.left_out.empty() ? ""
                             : " Left out: " + join(names_in(found.left_out, name), "; ") + ".");
}

}  // namespace

// An archive often holds the class's own folder, and not only what is in it.
fs::path Class::unpacked(const fs::path& archive_file, std::map<fs::path, std::string>& problems) {
  constexpr std::size_t kMaxEntries = 500'000;
  constexpr std::uint64_t kSpareDisk = 512 << 20;
  const fs::path folder = new_folder();
  std::map<fs::path, Quota> quotas;
  std::size_t entries_so_far = 0;
  const auto quota_for = [&](const fs::path& name) -> Quota& {
    if (++entries_so_far > kMaxEntries || fs::space(scratch()).available < kSpareDisk)
      throw MachineFault(
          "it is too large to unpack in TMPDIR; unpack it elsewhere, and name the folder");
    // It is not yet known whether the first part of the path is the class or the student.
    fs::path owner;
    for (const fs::path& part : name | std::views::take(2)) owner /= part;
    return quotas.try_emplace(owner, Quota{.is_one_of_many = true}).first->second;
  };
  for (const auto& [name, problem] : unpack(archive_file, folder, encoding_, quota_for))
    problems[(folder / name).lexically_normal()] = problem;
  const std::vector<fs::path> entries = entries_in(folder);
  return entries.size() == 1 && fs::is_directory(entries[0]) && !is_exported(entries[0])
             ? entries[0]
             : folder;
}

// Each file gets its own name back in a new folder, as a link.
void Class::find_project(const Author& author, Enrolment& found) {
  const fs::path folder = new_folder();
  std::set<fs::path> files;
  for (const Upload& upload : author.uploads) {
    // A link could lead to a classmate's work, or to the teacher's.
    if (fs::is_symlink(upload.path))
      throw UserError("it is a link; put the files themselves in its place");
    for (const fs::path& file : files_below(upload.path)) {
      const fs::path link = folder / (upload.name.empty() ? file.lexically_relative(upload.path)
                                                          : fs::path(upload.name));
      std::error_code clashes;
      fs::create_directories(link.parent_path(), clashes);
      fs::remove(link, clashes);
      fs::create_symlink(fs::canonical(file, clashes), link, clashes);
      if (!clashes) files.insert(link);
    }
  }
  unpack_among(files, languages_, encoding_);
  const auto entry = entries_.find(author.name);
  found.submission = entry != entries_.end() && !entry->second.file.empty()
                         ? project_with_main(files, folder, entry->second.file, languages_)
                         : project_in({files.begin(), files.end()}, folder, languages_, encoding_);
  found.student.language = language_of(found.submission.file, languages_)->name;
  const bool is_a_folder = author.id.empty() && author.uploads.front().name.empty();
  found.student.file =
      (is_a_folder ? found.student.name + "/" : "") +
      replace_all(decoded_name(found.submission.file.lexically_relative(folder), encoding_),
                  ".unpacked/", "/");
}

Enrolment Class::enrol(const Author& author, const std::map<fs::path, std::string>& problems) {
  Enrolment found{{.name = author.name,
                   .file = decoded_name(author.uploads.front().path.filename(), encoding_),
                   .id = author.id,
                   .is_late = author.is_late}};
  try {
    for (const Upload& upload : author.uploads) {
      found.uploads.push_back(upload.path);
      const auto problem = problems.lower_bound(upload.path);
      if (problem != problems.end() && is_within(problem->first, upload.path))
        throw UserError("{}", problem->second);
    }
    find_project(author, found);
  } catch (const MachineFault&) {
    throw;
  } catch (const UserError& error) {
    found.student.not_graded = error.what();
  }
  return found;
}

Enrolment Class::student_of(const fs::path& path) {
  const fs::path whole = fs::canonical(path);
  const bool is_folder = fs::is_directory(whole);
  return enrol({.name = decoded_name(is_folder ? whole.filename() : path.stem(), encoding_),
                .uploads = {{whole, is_folder ? "" : path.filename()}}},
               {});
}

std::vector<Enrolment> Class::students_in(const fs::path& root,
                                          const std::vector<fs::path>& ignored,
                                          const std::string& system, const Roster& earlier) {
  std::map<fs::path, std::string> problems;
  const fs::path folder = folder_of_the_export(
      fs::is_directory(root) ? root : with_context(root, [&] { return unpacked(root, problems); }));
  std::vector<fs::path> entries = entries_in(folder);
  std::erase_if(entries, [&](const fs::path& entry) {
    std::error_code absent;
    const auto is_it = [&](const fs::path& each) { return fs::equivalent(entry, each, absent); };
    // An earlier run's folder has a journal and a mark sheet, but no program.
    return std::ranges::any_of(ignored, is_it) ||
           (has_signature(entry / kJournalName, kJournalSignature) &&
            std::ranges::none_of(files_below(entry), [&](const fs::path& file) {
              return language_of(file, languages_) != nullptr;
            }));
  });
  // What could not be unpacked still gets a row.
  for (const auto& [path, problem] : std::map(problems)) {
    const fs::path entry =
        folder /
        (is_within(path, folder) ? *path.lexically_relative(folder).begin() : path.filename());
    if (!is_within(path, folder)) problems[entry] = problem;
    if (std::ranges::count(entries, entry) == 0 && !is_clutter(entry)) entries.push_back(entry);
  }
  Export found = export_of(entries, system);
  // A README may be all that a student handed in, but hidden files are nobody's work.
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    if (std::ranges::count(entries, entry) == 0 && !entry.filename().native().starts_with('.') &&
        entry.filename() != "__MACOSX") {
      found.left_out.push_back(entry);
      entries.push_back(entry);
    }
  }
  for (Author& author : found.authors) {
    author.name = decoded_name(author.name, encoding_);
    author.id = decoded_name(author.id, encoding_);
  }
  make_names_differ(found.authors, earlier);
  intake_ = sentences_on(found, entries.size(), encoding_);
  std::vector<Enrolment> students;
  students.reserve(found.authors.size());
  for (const Author& author : found.authors) students.push_back(enrol(author, problems));
  return students;
}

}  // namespace qb

#include "grade/exports.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

constexpr const char* kGradescopeNames = "submission_metadata.yml";

// The numbers are those of the pattern's groups, and 0 is none.
struct Scheme {
  Regex pattern;
  std::size_t name = 0, id = 0, late = 0, attempt = 0, order = 0, original = 0;
};

const auto& schemes() {
  static const std::array all{
      // Moodle
      Scheme{.pattern = Regex(R"(^(.+)_(\d+)_assignsubmission_(?:file_(.+)|[a-z]+_?.*)$)"),
             .name = 1,
             .id = 2,
             .original = 3},
      // Blackboard
      Scheme{.pattern = Regex(R"(^.+?_(.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$)"),
             .name = 1,
             .id = 1,
             .attempt = 2,
             .original = 3},
      // Canvas
      Scheme{.pattern = Regex(R"(^([^_]+)_(?:(LATE|late)_)?(\d+)_(\d+)_(.+)$)"),
             .name = 1,
             .id = 3,
             .late = 2,
             .order = 4,
             .original = 5},
      // Canvas, for a text or a link that was handed in
      Scheme{.pattern = Regex(R"(^([^_]+)_(?:(LATE|late)_)?(\d+)_(?:text|link)\.html$)"),
             .name = 1,
             .id = 3,
             .late = 2},
      // Gradescope
      Scheme{.pattern = Regex(R"(^(submission_(\d+))$)"), .name = 1, .id = 2},
  };
  return all;
}

struct Exported {
  std::string key;  // the same for all of one student's
  Author author;
  std::string attempt = {};
  std::uint64_t order = 0;
  std::string as_uploaded = {};  // with the number of a resubmission
};

Exported plain_entry(const fs::path& path) {
  std::error_code absent;
  const bool is_folder = fs::is_directory(path, absent);
  fs::path name = is_folder ? path.filename() : path.stem();
  if (!is_folder && name.extension() == ".tar") name = name.stem();
  return {name, {.name = name, .uploads = {{path, is_folder ? "" : path.filename()}}}};
}

// A name that is not UTF-8 has bytes that no pattern would match.
std::string masked(std::string name) {
  std::ranges::replace_if(name, [](char byte) { return (byte & 0x80) != 0; }, '?');
  return name;
}

Exported entry_of(const fs::path& path) {
  static const Regex resubmission(R"(-\d+(\.\w+)$)");
  const std::string whole = path.filename();
  const std::string text = masked(whole);
  std::error_code absent;
  const bool is_folder = fs::is_directory(path, absent);
  for (const Scheme& scheme : schemes()) {
    std::optional<Exported> entry;
    scheme.pattern.for_each_match(text, [&](const Regex::Match& match) {
      const auto part = [&](std::size_t group) {
        return group == 0 || match[group].empty()
                   ? std::string()
                   : whole.substr(static_cast<std::size_t>(match[group].data() - text.data()),
                                  match[group].size());
      };
      std::string original = is_folder ? "" : part(scheme.original);
      if (scheme.order != 0) original = resubmission.replaced_in(original, "\\1");
      if (!is_folder && (original.empty() || original == "." || original == "..")) original = whole;
      entry = {part(scheme.name) + "/" + part(scheme.id),
               {part(scheme.name), part(scheme.id), !part(scheme.late).empty(), {{path, original}}},
               part(scheme.attempt),
               std::strtoull(part(scheme.order).c_str(), nullptr, 10),
               part(scheme.original)};
    });
    if (entry) return *entry;
  }
  return plain_entry(path);
}

// Blackboard's receipt starts with "Name: Ann Abel (aab12)".
void read_receipt(const fs::path& file, Author& author) {
  static const Regex line(R"(\A\x{FEFF}?Name: (.+) \((.+)\)\r?\n)");
  if (std::error_code absent; fs::is_symlink(file, absent) || !fs::is_regular_file(file, absent))
    return;
  line.for_each_match(start_of(file, 1000), [&](const Regex::Match& match) {
    std::tie(author.name, author.id) = std::pair(match[1], match[2]);
  });
}

// A group's submission is that of each of its members.
std::vector<Author> with_gradescope_names(const std::vector<Author>& authors,
                                          const fs::path& file) try {
  const YAML::Node names = YAML::Load(decode_text(read_file(file, 256 << 20)));
  std::vector<Author> named;
  for (const Author& author : authors) {
    const YAML::Node submission = names[author.name];
    const std::size_t before = named.size();
    for (const YAML::Node& member : submission ? submission[":submitters"] : YAML::Node()) {
      named.push_back(
          {member[":name"].as<std::string>(author.name),
           member[":sid"] && member[":sid"].IsScalar() ? member[":sid"].Scalar() : author.id,
           author.is_late, author.uploads});
    }
    if (named.size() == before) named.push_back(author);
  }
  return named;
} catch (const YAML::Exception& error) {
  throw UserError("{} cannot be read ({}); export the submissions again", kGradescopeNames,
                  error.msg);
}

}  // namespace

bool is_exported(const fs::path& entry) { return !entry_of(entry).author.id.empty(); }

std::vector<Author> authors_of(const std::vector<fs::path>& entries) {
  std::vector<Exported> all;
  std::optional<fs::path> gradescope_names;
  // Canvas never gives one student two files of a name, so such names only look like its own, as
  // cs101_2026_1001_queens.py does.
  std::set<std::pair<std::string, std::string>> uploads;
  std::set<std::string> mistaken;
  for (const fs::path& path : entries) {
    if (path.filename() == kGradescopeNames && fs::is_regular_file(path)) {
      gradescope_names = path;
      continue;
    }
    const Exported& entry = all.emplace_back(entry_of(path));
    if (entry.order != 0 && !uploads.emplace(entry.key, entry.as_uploaded).second)
      mistaken.insert(entry.key);
  }
  std::map<std::string, std::vector<Exported>> by_student;
  for (Exported& entry : all) {
    if (mistaken.contains(entry.key)) entry = plain_entry(entry.author.uploads.front().path);
    by_student[entry.key].push_back(entry);
  }
  std::vector<Author> authors;
  for (auto& [key, own] : by_student) {
    std::ranges::stable_sort(
        own, {}, [](const Exported& each) { return std::tie(each.attempt, each.order); });
    Author& author = authors.emplace_back(Author{own.back().author.name, own.back().author.id});
    for (const Exported& entry : own) {
      if (entry.attempt != own.back().attempt) continue;
      const Upload& upload = entry.author.uploads.front();
      author.is_late |= entry.author.is_late;
      author.uploads.push_back(upload);
      if (!entry.attempt.empty() && upload.name == upload.path.filename())
        read_receipt(upload.path, author);
    }
  }
  return gradescope_names ? with_gradescope_names(authors, *gradescope_names) : authors;
}

}  // namespace qb

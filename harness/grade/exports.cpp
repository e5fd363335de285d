#include "grade/exports.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <ctime>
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
  std::string system;
  const char* pattern = nullptr;
  std::size_t name = 0, id = 0, late = 0, attempt = 0, order = 0, original = 0;
};

const auto& schemes() {
  static const std::array all{
      Scheme{.system = "Moodle",
             .pattern = R"(^(.+)_(\d+)_assignsubmission_(?:file_(.+)|[a-z]+_?.*)$)",
             .name = 1,
             .id = 2,
             .original = 3},
      Scheme{.system = "Blackboard",
             .pattern = R"(^.+?_(.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$)",
             .name = 1,
             .id = 1,
             .attempt = 2,
             .original = 3},
      Scheme{.system = "Brightspace",
             .pattern =
                 R"(^(\d+)-\d+ - (.+?) - ([A-Z][a-z]+ \d+, \d{4} \d{3,4}[ ?]+[AP]M)(?: - (.+))?$)",
             .name = 2,
             .id = 1,
             .attempt = 3,
             .original = 4},
      // Graded anonymously.
      Scheme{.system = "Canvas",
             .pattern = R"(^(?:(LATE)_)?(anon_([[:alnum:]]+))_([1-9]\d*)_(.+)$)",
             .name = 2,
             .id = 3,
             .late = 1,
             .order = 4,
             .original = 5},
      // A group's name may hold underscores and small numbers.
      Scheme{.system = "Canvas",
             .pattern = R"(^(.+?)_(?:(LATE|late)_)?([1-9]\d{2,})_([1-9]\d{3,})_(.+)$)",
             .name = 1,
             .id = 3,
             .late = 2,
             .order = 4,
             .original = 5},
      Scheme{.system = "Canvas",
             .pattern = R"(^([^_]+)_(?:(LATE|late)_)?([1-9]\d*)_([1-9]\d*)_(.+)$)",
             .name = 1,
             .id = 3,
             .late = 2,
             .order = 4,
             .original = 5},
      // A text or a link that was handed in.
      Scheme{.system = "Canvas",
             .pattern = R"(^(.+?)_(?:(LATE|late)_)?(\d+)_(?:text|link)\.html$)",
             .name = 1,
             .id = 3,
             .late = 2},
      Scheme{.system = "Gradescope", .pattern = R"(^(submission_(\d+))$)", .name = 1, .id = 2},
  };
  return all;
}

// Apart from the schemes, since every start of qbench reads their names for its help.
const std::vector<Regex>& compiled_patterns() {
  static const std::vector<Regex> all = [] {
    std::vector<Regex> patterns;
    patterns.reserve(schemes().size());
    for (const Scheme& scheme : schemes()) patterns.emplace_back(scheme.pattern);
    return patterns;
  }();
  return all;
}

// "Oct 11, 2026 905 PM" in a form that sorts, which Blackboard's times have already.
std::string sortable_time(const std::string& text) {
  static const Regex clock(R"((\d\d?)(\d\d)\D+([AP]M)$)");
  std::tm time{};
  std::array<char, 32> sortable{};
  if (strptime(clock.replaced_in(text, "\\1:\\2 \\3").c_str(), "%b %d, %Y %I:%M %p", &time) ==
      nullptr)
    return text;
  return {sortable.data(), std::strftime(sortable.data(), sortable.size(), "%F %R", &time)};
}

struct Exported {
  std::string key;  // the same for all of one student's
  Author author;
  std::string attempt = {};
  std::uint64_t order = 0;
  std::string system = {};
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

// An empty `system` is any.
Exported entry_of(const fs::path& path, const std::string& system = "") {
  const std::string whole = path.filename();
  const std::string text = masked(whole);
  std::error_code absent;
  const bool is_folder = fs::is_directory(path, absent);
  for (std::size_t index = 0; index < schemes().size(); ++index) {
    const Scheme& scheme = schemes()[index];
    if (!system.empty() && canonical(scheme.system) != system) continue;
    std::optional<Exported> entry;
    compiled_patterns()[index].for_each_match(text, [&](const Regex::Match& match) {
      const auto part = [&](std::size_t group) {
        return group == 0 || match[group].empty()
                   ? std::string()
                   : whole.substr(static_cast<std::size_t>(match[group].data() - text.data()),
                                  match[group].size());
      };
      std::string original = is_folder ? "" : part(scheme.original);

      if (!is_folder && (original.empty() || original == "." || original == "..")) original = whole;
      entry = {part(scheme.name) + "/" + part(scheme.id),
               {part(scheme.name), part(scheme.id), !part(scheme.late).empty(), {{path, original}}},
               sortable_time(part(scheme.attempt)),
               std::strtoull(part(scheme.order).c_str(), nullptr, 10),
               scheme.system};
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

// Canvas's names are easily met by chance, as in cs101_2026_1001_queens.py. It never gives one
// student two files of a name or an id, and a whole class is not one student with a course's name
// or a year for an id.
bool only_looks_like_canvas(const std::vector<Exported>& own, std::size_t students) {
  static const Regex course(R"(\d.*/|/20\d\d$)");
  std::set<std::string> names;
  std::set<std::uint64_t> ids;
  for (const Exported& entry : own) {
    names.insert(entry.author.uploads.front().name);
    ids.insert(entry.order);
  }
  return own.front().order != 0 && own.size() > 1 &&
         (std::min(names.size(), ids.size()) < own.size() ||
          (students == 1 && !own.front().author.is_late &&
           course.find_in(masked(own.front().key))));
}

// Canvas adds -1 to a resubmitted file's name, but a student's own hw3-1.py and hw3-2.py are two.
void settle_resubmissions(std::vector<Upload>& uploads, std::vector<fs::path>& left_out) {
  static const Regex number(R"(-\d+(\.\w+)$)");
  const auto plain = [](const Upload& each) { return number.replaced_in(each.name, "\\1"); };
  std::map<std::string, int> numbered;
  for (const Upload& each : uploads) numbered[plain(each)] += plain(each) != each.name ? 1 : 0;
  std::vector<Upload> newest;
  for (Upload each : uploads) {
    if (numbered[plain(each)] == 1) each.name = plain(each);
    if (const auto old = std::ranges::find(newest, each.name, &Upload::name); old != newest.end()) {
      left_out.push_back(old->path);
      newest.erase(old);
    }
    newest.push_back(each);
  }
  uploads = newest;
}

// Of the latest attempt. The others' files are added to `left_out`.
Author author_of(std::vector<Exported> own, std::vector<fs::path>& left_out) {
  std::ranges::stable_sort(own, {},
                           [](const Exported& each) { return std::tie(each.attempt, each.order); });
  Author author{own.back().author.name, own.back().author.id};
  for (const Exported& entry : own) {
    const Upload& upload = entry.author.uploads.front();
    if (entry.attempt != own.back().attempt) {
      left_out.push_back(upload.path);
      continue;
    }
    author.is_late |= entry.author.is_late;
    author.uploads.push_back(upload);
    if (!entry.attempt.empty() && upload.name == upload.path.filename())
      read_receipt(upload.path, author);
  }
  if (own.back().order != 0) settle_resubmissions(author.uploads, left_out);
  return author;
}

using ByStudent = std::map<std::string, std::vector<Exported>>;

ByStudent by_student(const std::vector<fs::path>& entries, const std::string& system) {
  ByStudent named;
  for (const fs::path& path : entries) {
    const Exported entry = entry_of(path, system);
    named[entry.key].push_back(entry);
  }
  ByStudent settled;
  for (const auto& [key, own] : named) {
    const bool is_plain = system.empty() && only_looks_like_canvas(own, named.size());
    for (const Exported& each : own) {
      const Exported entry = is_plain ? plain_entry(each.author.uploads.front().path) : each;
      settled[entry.key].push_back(entry);
    }
  }
  return settled;
}

}  // namespace

bool is_exported(const fs::path& entry) { return !entry_of(entry).author.id.empty(); }

std::vector<std::string> course_systems() {
  std::set<std::string> systems;
  for (const Scheme& scheme : schemes()) systems.insert(canonical(scheme.system));
  std::vector<std::string> names(systems.begin(), systems.end());
  names.emplace_back("plain");
  return names;
}

std::string parse_export(std::string_view text) {
  const std::vector<std::string> names = course_systems();
  return names[choose(text, names, "course system")];
}

Export export_of(std::vector<fs::path> entries, const std::string& system) {
  Export found;
  const auto take = [&](const char* name) -> std::optional<fs::path> {
    const auto entry = std::ranges::find(entries, name, &fs::path::filename);
    if (entry == entries.end() || !fs::is_regular_file(*entry)) return std::nullopt;
    found.left_out.push_back(*entry);
    entries.erase(entry);
    return found.left_out.back();
  };
  const std::optional<fs::path> gradescope_names = take(kGradescopeNames);
  take("index.html");  // Brightspace's list of the files
  for (const auto& [key, own] : by_student(entries, system)) {
    if (!own.front().system.empty()) found.systems.insert(own.front().system);
    found.authors.push_back(author_of(own, found.left_out));
  }
  if (gradescope_names) found.authors = with_gradescope_names(found.authors, *gradescope_names);
  return found;
}

}  // namespace qb

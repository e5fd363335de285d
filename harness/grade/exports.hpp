// Tells whose work each entry of a class's folder is, by the names that course systems give them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "util/files.hpp"

namespace qb {

struct Upload {
  fs::path path;
  std::string name;  // that the student gave it; empty for a folder that holds the student's files
};

struct Author {
  std::string name;
  std::string id = {};
  bool is_late = false;
  std::vector<Upload> uploads = {};  // of the latest attempt, with the newest last
};

// Whether a course system gave the entry its name.
bool is_exported(const fs::path& entry);

// Each entry belongs to an author, or is left out.
struct Export {
  std::set<std::string> systems;  // that were recognised
  std::vector<Author> authors;
  std::vector<fs::path> left_out;
};

// Their names in lower case, and then "plain".
std::vector<std::string> course_systems();
std::string parse_export(std::string_view text);

// An entry that no course system named is the work of a student of its own name. With an empty
// `system`, the names decide.
Export export_of(std::vector<fs::path> entries, const std::string& system);

}  // namespace qb

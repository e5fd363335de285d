// A main program and the files that belong to it, copied as they are into a private folder.
#pragma once

#include <set>

#include "source/language.hpp"

namespace qb {

struct Project {
  // Without files of its own, the spec takes those near its target that the target refers to.
  Project(const SolverSpec& spec, const Language& language, const fs::path& destination);

  fs::path folder;   // in which it is built; the other paths start here
  std::string file;  // with the main program
  std::string text;
  std::string code;                                 // see code_of
  std::vector<std::string> sources;                 // all of them
  std::vector<std::string> libraries;               // the other sources without a main function
  std::vector<std::string> libraries_with_headers;  // of the same name
  std::vector<std::string> data;                    // the other small text files
  std::set<std::string> header_folders;
  std::string checksum;
  bool mentions_openmp = false;
  std::optional<std::string> file_not_in_utf8;

 private:
  void add_source(const std::string& name, const std::string& bytes, bool is_header,
                  const Language& language);
};

// `main`, which is absolute, and the files near it that it refers to.
std::set<fs::path> files_near(const fs::path& main, const Language& language,
                              const std::string& encoding);

// Whether the language runs a class, and so cares for the names of its files.
inline bool names_classes(const Language& language) {
  return mentions(language.run, "{class}") || language.name == "java";
}

}  // namespace qb

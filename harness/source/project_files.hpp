// Finds the files and the main program of a project.
#pragma once

#include "source/language.hpp"

namespace qb {

struct ProjectFiles {
  fs::path file = {};
  std::vector<std::string> files = {};  // all of the project's
};

// Such as a hidden file or a README.
bool is_clutter(const fs::path& path);

// The plain files of a folder, without what tools generate, or else the file itself.
std::vector<fs::path> files_below(const fs::path& root);

// The files lie below `root`. Throws a UserError unless just one of them is a main program.
ProjectFiles project_in(const std::vector<fs::path>& files, const fs::path& root,
                        const std::vector<Language>& languages, const std::string& encoding);

}  // namespace qb

// The files that a command depends on, as far as its words tell.
#pragma once

#include <string>
#include <vector>

#include "io/files.hpp"

namespace qb {

// Where the system would find the program.
fs::path find_program(const std::string& name, const fs::path& folder);

// What the word or any part of it may name: a file, a Java class or a folder. They need not exist.
std::vector<fs::path> paths_named_in(std::string word, const fs::path& folder);

// Empty for what is no readable file.
std::string checksum_of_file(const fs::path& path);

}  // namespace qb

#include "run/program_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "text/checksum.hpp"
#include "text/words.hpp"

namespace qb {

fs::path find_program(const std::string& name, const fs::path& folder) {
  const char* path = std::getenv("PATH");
  if (name.find('/') != std::string::npos || path == nullptr) return folder / name;
  for (const std::string& entry : split(path, ':')) {
    if (access((folder / entry / name).c_str(), X_OK) == 0) return folder / entry / name;
  }
  return name;
}

std::vector<fs::path> paths_named_in(std::string word, const fs::path& folder) {
  std::vector<std::string> names{word};
  std::ranges::replace_if(
      word,
      [](char each) { return std::string_view("=:;<'\"\n").find(each) != std::string_view::npos; },
      ' ');
  std::ranges::move(split(word, ' '), std::back_inserter(names));
  std::vector<fs::path> paths;
  for (const std::string& name : names) {
    if (!name.empty()) paths.insert(paths.end(), {folder / name, folder / (name + ".class")});
  }
  return paths;
}

std::string checksum_of_file(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent) || access(path.c_str(), R_OK) != 0) return "";
  const Descriptor file = open_for_reading(path);
  Checksum sum;
  std::array<char, 1 << 16> buffer;
  for (std::string_view piece; !(piece = read_some(file.get(), buffer, path.string())).empty();)
    sum.add(piece);
  return sum.text();
}

}  // namespace qb

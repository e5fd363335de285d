// Whole files and folders. Failures are UserErrors that name the path.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace qb {

namespace fs = std::filesystem;

Descriptor open_for_reading(const fs::path& path);
std::string read_file(const fs::path& path, std::size_t limit);

// The text of a file under /proc or /sys, or "" where this system has no such file.
std::string read_system_file(const fs::path& path);

// Readers see the old content or the new one, never a part, even when the disk is full.
void replace_file(const fs::path& path, std::string_view content);

void make_folder(const fs::path& path);

// An unnamed file under TMPDIR.
Descriptor temporary_file();

// A new folder under TMPDIR, removed with its content when this is destroyed.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

// Writes to standard output.
void print(std::string_view text);

}  // namespace qb

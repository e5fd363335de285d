#pragma once

#include <cstdint>
#include <string_view>

#include "io/files.hpp"

namespace qb {

// A file of lines that one process at a time adds to. The lock ends with the process, however it
// ends, so it is never stale.
class AppendFile {
 public:
  // Creates the file if it is missing. Throws a UserError if another process has it.
  explicit AppendFile(fs::path path);

  const fs::path& path() const { return path_; }
  std::uint64_t size() const { return size_; }

  // Adds all of `lines`, or on a full disk none of it.
  void append(std::string_view lines);

  // Drops all but the first `size` bytes, and ends their last line if an editor has not.
  void keep_only(std::uint64_t size);
  // Waits until the content would survive a power cut.
  void sync();

 private:
  fs::path path_;
  Descriptor file_;
  std::uint64_t size_ = 0;
};

}  // namespace qb

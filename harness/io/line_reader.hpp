#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/files.hpp"

namespace qb {

struct Line {
  std::string_view text;  // without its line ending; valid until the next line is read
  std::uint64_t number = 0;
  std::uint64_t end = 0;  // the offset in the file after it
  bool whole = true;      // false: the file ends before its newline
};

// Reads a file that qbench wrote, also after an editor added a byte-order mark or changed the
// line endings.
class LineReader {
 public:
  // A line of more than `longest` bytes is a UserError.
  LineReader(const fs::path& path, std::size_t longest);

  std::optional<Line> next();

 private:
  bool read_more();

  std::string name_;
  Descriptor file_;
  std::size_t longest_;
  std::string buffer_;
  std::size_t used_ = 0;
  Line line_;
};

}  // namespace qb

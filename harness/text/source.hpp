#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace qb {

// A file's text, able to say where in it something stands. It does not own the text.
class Source {
 public:
  Source(std::string file, std::string_view text);

  std::string_view text() const { return text_; }
  const std::vector<std::string_view>& lines() const { return lines_; }
  std::string_view line_at(std::size_t offset) const { return lines_[line_index(offset)]; }
  std::size_t offset_of(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - text_.data());
  }
  // "file:line:column", from 1, with the column in characters.
  std::string place(std::size_t offset) const;

 private:
  std::size_t line_index(std::size_t offset) const;

  std::string file_;
  std::string_view text_;
  std::vector<std::string_view> lines_;
  std::vector<std::size_t> continuation_bytes_;  // their offsets, in order
};

}  // namespace qb

// One line of a checkpoint: words of the form key=value, and then a checksum.
// docs/long-counts.md describes the format.
#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "counting/units.hpp"

namespace qb {

// The first word of a header.
constexpr std::string_view kCheckpointMark = "qbench-checkpoint";

// `text` with its checksum. That covers the header too, so a line from another count is noticed.
std::string sealed(const std::string& header, const std::string& text);

class Fields {
 public:
  explicit Fields(std::string_view line) : line_(line) {}

  bool is_sealed(const std::string& header) const;

  // Right or wrong, but of its full length.
  bool has_a_checksum() const;

  std::string text(const std::string& key) const;

  template <class Number>
  Number number(const std::string& key) const {
    const std::string digits = text(key);
    Number value = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
  }

 private:
  std::string_view line_;
};

std::string header_of(const Scheme& scheme);

// Throws a UserError for a header that is damaged or too new.
Scheme scheme_in(const Fields& fields);

}  // namespace qb

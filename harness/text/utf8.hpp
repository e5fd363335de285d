// The characters of text that may not be valid UTF-8.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace qb {

constexpr char32_t kReplacement = 0xFFFD;

inline char32_t byte_at(std::string_view text, std::size_t index) {
  return static_cast<unsigned char>(text[index]);
}

inline bool is_surrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

void append_utf8(std::string& text, char32_t code);

// A byte that is part of no character is visited as kReplacement.
void for_each_character(std::string_view text, const std::function<void(char32_t)>& visit);

// Replaces what is not UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text);

// The number of terminal columns that `text` takes.
std::size_t display_width(std::string_view text);

}  // namespace qb

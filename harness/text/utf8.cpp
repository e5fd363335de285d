#include "text/utf8.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>

namespace qb {
namespace {

int continuation_bytes(char32_t code) {
  return static_cast<int>(code >= 0x80) + static_cast<int>(code >= 0x800) +
         static_cast<int>(code >= 0x10000);
}

char32_t code_point(std::string_view character) {
  if (character.size() == 1) return byte_at(character, 0);
  char32_t code = byte_at(character, 0) & (0x7FU >> character.size());
  for (std::size_t index = 1; index < character.size(); ++index) {
    code = code << 6 | (byte_at(character, index) & 0x3F);
  }
  return code;
}

// Of the character that starts `text`, or 0 if that is not valid UTF-8.
std::size_t character_length(std::string_view text) {
  const char32_t lead = byte_at(text, 0);
  if (lead < 0x80) return 1;
  if (lead < 0xC0 || lead > 0xF4) return 0;
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (text.size() < length) return 0;
  for (std::size_t index = 1; index < length; ++index) {
    if ((byte_at(text, index) & 0xC0) != 0x80) return 0;
  }
  const char32_t code = code_point(text.substr(0, length));
  const bool shortest = static_cast<std::size_t>(continuation_bytes(code)) + 1 == length;
  return shortest && !is_surrogate(code) && code <= 0x10FFFF ? length : 0;
}

}  // namespace

void append_utf8(std::string& text, char32_t code) {
  const int more = continuation_bytes(code);
  const char32_t lead = more == 0 ? 0 : 0xFF80U >> more;
  text += static_cast<char>(lead | code >> (6 * more));
  for (int left = more - 1; left >= 0; --left) {
    text += static_cast<char>(0x80 | ((code >> (6 * left)) & 0x3F));
  }
}

void for_each_character(std::string_view text, const std::function<void(char32_t)>& visit) {
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    visit(length == 0 ? kReplacement : code_point(text.substr(0, length)));
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

std::string valid_utf8(std::string_view text) {
  std::string result;
  for_each_character(text, [&](char32_t code) { append_utf8(result, code); });
  return result;
}

std::size_t display_width(std::string_view text) {
  // The program stays in the C locale, where wcwidth knows nothing but ASCII.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  std::size_t width = 0;
  for_each_character(text, [&](char32_t code) {
    const int columns = wcwidth(static_cast<wchar_t>(code));
    width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
  });
  uselocale(previous);
  return width;
}

}  // namespace qb

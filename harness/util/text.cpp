#include "util/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>

#include "util/strings.hpp"

namespace qb {
namespace {

// Zero-width characters make two names look alike, and direction marks reverse what follows.
bool is_invisible(std::int32_t code) {
  return code == 0x200B || code == 0xFEFF || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

bool is_plain(char letter, std::string_view extra) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte >= 0x80 || std::isalnum(byte) != 0 || extra.find(letter) != std::string_view::npos;
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string normalised(std::string_view text, utf8proc_option_t form) {
  utf8proc_uint8_t* buffer = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &buffer, form);
  const std::unique_ptr<void, void (*)(void*)> owner(buffer, std::free);
  return length < 0 ? std::string(text) : std::string(buffer, buffer + length);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  for_each_character(text, [&](std::int32_t code, std::string_view bytes) {
    const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    if (control && code != '\n' && code != '\t') {
      result += fmt::format("\\x{:02x}", code);
    } else if (is_invisible(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      // XML has no place for the last two code points of the first plane.
      result += code == 0xFFFE || code == 0xFFFF ? "\uFFFD" : bytes;
    }
  });
  return result;
}

std::string one_line(std::string_view text) {
  std::string result = printable(text);
  std::ranges::replace_if(result, [](char each) { return each == '\n' || each == '\t'; }, ' ');
  return result;
}

std::string markup_safe(std::string_view text) {
  std::string result;
  for (const char letter : printable(text)) {
    const std::size_t special = std::string_view("<>&\"").find(letter);
    if (special == std::string_view::npos) {
      result += letter;
    } else {
      result += std::array{"&lt;", "&gt;", "&amp;", "&quot;"}[special];
    }
  }
  return result;
}

std::string shortened(std::string_view text, std::size_t longest) {
  if (text.size() <= longest) return std::string(text);
  while (longest > 0 && (text[longest] & 0xC0) == 0x80) --longest;
  return std::string(text.substr(0, longest)) + "...";
}

std::string quote(std::string_view text) {
  return fmt::format("'{}'", one_line(shortened(text, 60)));
}

std::string file_name_for(std::string_view text) {
  constexpr std::size_t kMaxLength = 100;
  std::string name = one_line(text.substr(0, kMaxLength));
  std::ranges::replace_if(name, [](char letter) { return !is_plain(letter, "-_."); }, '-');
  name = replace_all(name, "..", "--");
  name.erase(0, name.find_first_not_of(".-"));
  return name.empty() ? "unnamed" : name;
}

std::string shell_word(std::string_view word) {
  const auto plain = [](char letter) { return is_plain(letter, "-_./=:,+%@"); };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  return "'" + replace_all(std::string(word), "'", "'\\''") + "'";
}

std::string key_line(const std::string& message) {
  constexpr std::size_t kMaxLength = 300;
  const std::vector<std::string> lines = split(message, '\n');
  if (lines.size() == 1) return shortened(message, kMaxLength);
  auto line = std::ranges::find_if(lines, [](const std::string& each) {
    return each.find("error: ") != std::string::npos || each.starts_with("error[") ||
           each.find("undefined reference") != std::string::npos ||
           each.find("multiple definition") != std::string::npos ||
           each.find("Exception") != std::string::npos;
  });
  if (line == lines.end()) --line;
  if (line == lines.begin()) return shortened(*line, kMaxLength);
  const std::size_t error = line->find("error: ");
  return fmt::format(
      "{}: {}", split(lines.front(), ':').front(),
      shortened(trim(line->substr(error == std::string::npos ? 0 : error)), kMaxLength));
}

void for_each_character(std::string_view text,
                        const std::function<void(std::int32_t, std::string_view)>& visit) {
  while (!text.empty()) {
    std::int32_t code = 0;
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    const std::size_t used = length < 0 ? 1 : static_cast<std::size_t>(length);
    length < 0 ? visit(0xFFFD, "\uFFFD") : visit(code, text.substr(0, used));
    text.remove_prefix(used);
  }
}

std::string valid_utf8(std::string_view text) {
  std::string result;
  for_each_character(text, [&](std::int32_t, std::string_view bytes) { result += bytes; });
  return result;
}

std::string composed(std::string_view text) { return normalised(text, UTF8PROC_COMPOSE); }
std::string escaped_bytes(std::string_view bytes) {
  std::string text;
  for_each_character(bytes, [&](std::int32_t, std::string_view character) {
    const bool is_valid = bytes.starts_with(character);
    text += is_valid ? std::string(character) : fmt::format("\\x{:02x}", bytes.front() & 0xFF);
    bytes.remove_prefix(is_valid ? character.size() : 1);
  });
  return text;
}

std::string case_folded(std::string_view text) { return normalised(text, UTF8PROC_CASEFOLD); }

std::string decomposed(std::string_view text) { return normalised(text, UTF8PROC_DECOMPOSE); }

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](std::int32_t code, std::string_view) {
    width += static_cast<std::size_t>(utf8proc_charwidth(code));
  });
  return width;
}

}  // namespace qb

// Turns bytes from users and solvers into UTF-8 that is safe to store and to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace qb {

// Converts a stream, piece by piece, from UTF-8 or UTF-16 to UTF-8 without a byte-order mark.
class Decoder {
 public:
  // The result is valid until the next call. An empty piece marks the end of the stream.
  std::string_view feed(std::string_view bytes);

 private:
  enum class Encoding { kUnknown, kUtf8, kUtf16Little, kUtf16Big };

  void detect_encoding();
  void convert_utf16(bool at_end);

  Encoding encoding_ = Encoding::kUnknown;
  std::string pending_;
  std::string output_;
};

// A whole file as UTF-8 in which every line ends in "\n" alone.
std::string decode_text(std::string_view bytes);

// The length of the character that starts `text`, or 0 if that is not valid UTF-8.
std::size_t character_length(std::string_view text);

// Replaces what is not UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text);

// Valid UTF-8 with control characters written out, such as \x1b, so that they cannot drive a
// terminal. Line breaks and tabs stay.
std::string printable(std::string_view text);

// Like printable, with line breaks and tabs as spaces.
std::string one_line(std::string_view text);

// Like printable, and safe as the text or an attribute of an HTML or SVG element.
std::string markup_safe(std::string_view text);

// `text`, or its first `longest` bytes and "...".
std::string shortened(std::string_view text, std::size_t longest);

// The start of `text` in quotes, for a message.
std::string quote(std::string_view text);

// The number of terminal columns that `text` takes.
std::size_t display_width(std::string_view text);

}  // namespace qb

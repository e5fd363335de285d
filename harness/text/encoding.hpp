// Reads text in the encodings and line endings that editors save.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace qb {

constexpr std::string_view kNoBreakSpace = "\u00a0";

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

// The same with plain spaces for the non-breaking ones of a word processor or a web page.
std::string decode_pasted_text(std::string_view bytes);

}  // namespace qb

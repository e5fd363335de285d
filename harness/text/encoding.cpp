#include "text/encoding.hpp"

#include "text/utf8.hpp"
#include "text/words.hpp"

namespace qb {

std::string_view Decoder::feed(std::string_view bytes) {
  if (encoding_ == Encoding::kUtf8) return bytes;
  pending_ += bytes;
  if (encoding_ == Encoding::kUnknown) {
    const bool may_be_a_mark = pending_.size() < 3 && pending_.starts_with('\xEF');
    if (!bytes.empty() && (pending_.size() < 2 || may_be_a_mark)) return {};
    detect_encoding();
  }
  if (encoding_ == Encoding::kUtf8) return pending_;
  convert_utf16(bytes.empty());
  return output_;
}

void Decoder::detect_encoding() {
  const auto strip = [this](std::string_view mark) {
    const bool found = pending_.starts_with(mark);
    if (found) pending_.erase(0, mark.size());
    return found;
  };
  // Without a mark, UTF-16 shows in the zero byte of its first character.
  const bool one_zero = pending_.size() >= 2 && (pending_[0] == 0) != (pending_[1] == 0);
  if (strip("\xFF\xFE") || (one_zero && pending_[1] == 0)) {
    encoding_ = Encoding::kUtf16Little;
  } else if (strip("\xFE\xFF") || one_zero) {
    encoding_ = Encoding::kUtf16Big;
  } else {
    strip("\xEF\xBB\xBF");
    encoding_ = Encoding::kUtf8;
  }
}

void Decoder::convert_utf16(bool at_end) {
  const std::size_t high = encoding_ == Encoding::kUtf16Big ? 0 : 1;
  const auto unit_at = [&](std::size_t index) -> char32_t {
    return byte_at(pending_, index + high) << 8 | byte_at(pending_, index + 1 - high);
  };
  output_.clear();
  std::size_t used = 0;
  for (; used + 2 <= pending_.size(); used += 2) {
    char32_t code = unit_at(used);
    if ((code & 0xFC00) == 0xD800) {
      if (used + 4 > pending_.size()) break;
      if ((unit_at(used + 2) & 0xFC00) == 0xDC00) {
        used += 2;
        code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(used) & 0x3FF);
      }
    }
    append_utf8(output_, is_surrogate(code) ? kReplacement : code);
  }
  pending_.erase(0, used);
  if (at_end && !pending_.empty()) append_utf8(output_, kReplacement);
}

std::string decode_text(std::string_view bytes) {
  Decoder decoder;
  std::string text(decoder.feed(bytes));
  if (!bytes.empty()) text += decoder.feed({});
  std::size_t kept = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '\r' && text[index + 1] == '\n') continue;
    text[kept++] = text[index] == '\r' ? '\n' : text[index];
  }
  text.resize(kept);
  return text;
}

std::string decode_pasted_text(std::string_view bytes) {
  return replace_all(decode_text(bytes), kNoBreakSpace, " ");
}

}  // namespace qb

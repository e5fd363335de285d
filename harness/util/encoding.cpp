#include "util/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <utility>

#include "util/error.hpp"
#include "util/files.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {

std::string_view Decoder::feed(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  if (std::exchange(at_start_, false) && !bytes.empty()) {
    std::int32_t mark_length = 0;
    const char* marked = ucnv_detectUnicodeSignature(
        bytes.data(), static_cast<std::int32_t>(bytes.size()), &mark_length, &status);
    bytes.remove_prefix(static_cast<std::size_t>(mark_length));
    if (marked != nullptr) encoding_ = marked;
    if (encoding_ != nullptr) converter_.reset(ucnv_open(encoding_, &status), ucnv_close);
    if (bytes.empty()) return {};
  }
  if (converter_) {
    std::u16string units(bytes.size() + 2, 0);
    char16_t* end = units.data();
    const char* next = bytes.data();
    ucnv_toUnicode(converter_.get(), &end, end + units.size(), &next, next + bytes.size(), nullptr,
                   static_cast<UBool>(bytes.empty()), &status);
    text_.clear();
    bytes = icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
                .toUTF8String(text_);
  }
  if (bytes.find('\0') != std::string_view::npos)
    throw UserError("this is not text, or is UTF-16 without a byte-order mark; save it as UTF-8");
  return bytes;
}

std::string decode_text(std::string_view bytes, const char* encoding) {
  Decoder decoder(encoding);
  std::string text(decoder.feed(bytes));
  text += decoder.feed({});
  text = replace_all(std::move(text), "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

bool has_byte_order_mark(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  return ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()), nullptr,
                                     &status) != nullptr;
}

std::string parse_encoding(const std::string& name) {
  // In ICU, "cp949" is IBM's code page, and not the one that Korean Windows calls so.
  const std::string known = canonical(name) == "cp949" ? "windows-949" : name;
  UErrorCode status = U_ZERO_ERROR;
  ucnv_close(ucnv_open(known.c_str(), &status));
  if (U_FAILURE(status) != 0 || name.empty())
    throw UserError("{} is no known encoding; name one such as cp949, shift_jis, gbk or cp1252",
                    quote(name));
  return known;
}

std::string decode_pasted_text(std::string_view bytes) {
  return replace_all(decode_text(bytes), kNoBreakSpace, " ");
}

TextStream::TextStream(int descriptor, std::string name)
    : descriptor_(descriptor), name_(std::move(name)) {
  fill();
}

std::string_view TextStream::next() {
  if (!std::exchange(at_start_, false)) fill();
  return piece_;
}

void TextStream::fill() {
  std::array<char, 1 << 16> buffer;
  for (piece_.clear(); !at_end_ && piece_.size() < buffer.size();) {
    const std::string_view bytes = read_some(descriptor_, buffer, name_);
    at_end_ = bytes.empty();
    piece_ += with_context(name_, [&] { return decoder_.feed(bytes); });
  }
}

}  // namespace qb

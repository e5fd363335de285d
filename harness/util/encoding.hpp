// Turns the bytes of a file, or of a program's output, into UTF-8 text.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace qb {

// Decodes a stream by its byte-order mark. A stream without one is passed on unchanged.
class Decoder {
 public:
  // `encoding` is for a format that has a rule of its own for streams without a mark.
  explicit Decoder(const char* encoding = nullptr) : encoding_(encoding) {}

  // The result is valid until the next call. An empty piece marks the end of the stream. Throws a
  // UserError for what is not text.
  std::string_view feed(std::string_view bytes);

 private:
  const char* encoding_;
  bool at_start_ = true;
  std::shared_ptr<UConverter> converter_;
  std::string text_;
};

// The whole of a stream, with every line ending in "\n" alone.
std::string decode_text(std::string_view bytes, const char* encoding = nullptr);

// Whether the bytes start with a byte-order mark.
bool has_byte_order_mark(std::string_view bytes);

// Throws a UserError unless ICU knows an encoding of this name, such as cp949.
std::string parse_encoding(const std::string& name);

// The same as decode_text, with plain spaces for the non-breaking ones of a word processor or a web
// page.
std::string decode_pasted_text(std::string_view bytes);

// A file's text in pieces, of which the first can be looked at beforehand.
class TextStream {
 public:
  TextStream(int descriptor, std::string name);

  const std::string& name() const { return name_; }
  // Its first 64 KB or so, until next() is called.
  std::string_view start() const { return piece_; }
  // Valid until the next call, and empty at the end.
  std::string_view next();

 private:
  void fill();

  int descriptor_;
  std::string name_;
  Decoder decoder_;
  std::string piece_;
  bool at_start_ = true;
  bool at_end_ = false;
};

}  // namespace qb

#include "config/yaml_mistakes.hpp"

#include <algorithm>

#include "text/encoding.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

[[noreturn]] void refuse_hard_space(const std::string& place) {
  throw UserError("{}: this holds a non-breaking space; type a plain space instead", place);
}

[[noreturn]] void refuse_tab(const Source& source, std::size_t offset) {
  throw UserError("{}: YAML does not allow a tab here; write spaces instead", source.place(offset));
}

// The parser notices an open quote only at the end of the file, so look for where it began.
void refuse_open_quote(const Source& source) {
  for (const char mark : {'"', '\''}) {
    for (const std::string_view line : source.lines()) {
      const std::string_view code = line.substr(0, line.find('#'));
      if (std::ranges::count(code, mark) % 2 == 0) continue;
      throw UserError("{}: this quote is never closed; end the text with a plain {}",
                      source.place(source.offset_of(line) + code.rfind(mark)), mark);
    }
  }
}

// The parser takes "key:" and such a space as text, and stumbles only on a later line.
void refuse_hard_space_after_key(const Source& source) {
  for (const std::string_view line : source.lines()) {
    const std::size_t colon = line.substr(0, line.find('#')).find(':');
    if (colon != std::string_view::npos && line.substr(colon + 1).starts_with(kNoBreakSpace)) {
      refuse_hard_space(source.place(source.offset_of(trim(line))));
    }
  }
}

}  // namespace

std::string place_of(const Source& source, const YAML::Mark& mark) {
  return source.place(static_cast<std::size_t>(std::max(mark.pos, 0)));
}

void refuse_typography(const Node& scalar, bool quoted) {
  const std::string& text = scalar.text;
  if (valid_utf8(text) != text || text.find('\0') != std::string::npos) {
    throw UserError("{}: this is not UTF-8 text; save the file as UTF-8", scalar.place);
  }
  if (quoted) return;
  for (const char* mark : {"“", "”", "„", "‘", "’", "«"}) {
    if (text.starts_with(mark)) {
      throw UserError("{}: {} is a typographic quote; write a plain \" instead", scalar.place,
                      mark);
    }
  }
  if (text.find(kNoBreakSpace) != std::string::npos) refuse_hard_space(scalar.place);
}

void refuse_tabs_in_indentation(const Source& source) {
  for (const std::string_view line : source.lines()) {
    const std::size_t content = line.find_first_not_of(" \t");
    if (content != std::string_view::npos && line[content] != '#' && line.find('\t') < content) {
      refuse_tab(source, source.offset_of(line) + line.find('\t'));
    }
  }
}

void explain(const Source& source, const YAML::Exception& error) {
  refuse_hard_space_after_key(source);
  if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) refuse_open_quote(source);
  const std::string_view line =
      source.line_at(static_cast<std::size_t>(std::max(error.mark.pos, 0)));
  if (const std::size_t tab = line.find('\t'); tab != std::string_view::npos) {
    refuse_tab(source, source.offset_of(line) + tab);
  }
  throw UserError("{}: this is not valid YAML ({}); {}", place_of(source, error.mark), error.msg,
                  error.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR)
                      ? "define the anchor first, or put a pattern that starts with * in quotes"
                      : "check the indentation, brackets and quotes up to here");
}

}  // namespace qb

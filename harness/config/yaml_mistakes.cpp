#include "config/yaml_mistakes.hpp"

#include <algorithm>
#include <array>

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

std::string_view remedy_for(const std::string& message, std::string_view line) {
  if (message.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR) ||
      message == YAML::ErrorMsg::ALIAS_NOT_FOUND)
    return "define the anchor first, or put a pattern that starts with * in quotes";
  if (message.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || message == YAML::ErrorMsg::INVALID_HEX)
    return "write / between folders, or put text with \\ in single quotes";
  if (line.find("}/") != std::string_view::npos || line.find("}.") != std::string_view::npos)
    return "put a word with a placeholder in quotes, as in \"{build}/a.out\"";
  return "check the indentation, brackets and quotes up to here";
}

// What a word processor, a chat or a Korean keyboard puts at the start of a line.
void refuse_pasted_line_starts(const Source& source) {
  constexpr auto kRemedies = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"– ", "this dash is typographic; write a plain - instead"},
      {"— ", "this dash is typographic; write a plain - instead"},
      {"• ", "this is a bullet; write a plain - instead"},
      {"\u3000", "this is a full-width space; indent with plain spaces"},
      {"```", "this is the fence of a Markdown code block; delete the line"},
  });
  for (const std::string_view line : source.lines()) {
    for (const auto& [start, remedy] : kRemedies) {
      if (trim(line).starts_with(start))
        throw UserError("{}: {}", source.place(source.offset_of(trim(line))), remedy);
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

void refuse_bad_line_starts(const Source& source) {
  refuse_pasted_line_starts(source);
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
                  remedy_for(error.msg, line));
}

}  // namespace qb

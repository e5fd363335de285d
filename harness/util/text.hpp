// Text from users and solvers, which may not be UTF-8: its characters, and how to show it safely on
// a terminal, in markup, in a path or in a shell.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace qb {

constexpr std::string_view kNoBreakSpace = "\u00a0";

// Gives `visit` each character's code point and bytes. A byte that is not UTF-8 arrives as U+FFFD.
void for_each_character(std::string_view text,
                        const std::function<void(std::int32_t, std::string_view)>& visit);

// Replaces what is not UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text);

// Keyboards type Unicode's composed form (NFC), and macOS names files in the decomposed one (NFD).
// Text that is not UTF-8 stays as it is.
std::string composed(std::string_view text);
std::string decomposed(std::string_view text);
// The same for texts that differ only in case.
std::string case_folded(std::string_view text);

// Writes out the bytes that are not UTF-8, such as \xe9, so that different names stay different.
std::string escaped_bytes(std::string_view bytes);
// The same in the composed form, for a solver that is named after a file.
inline std::string name_text(std::string_view bytes) { return composed(escaped_bytes(bytes)); }

// The number of terminal columns that `text` takes.
std::size_t display_width(std::string_view text);

// Valid UTF-8 with control and invisible characters written out, such as \x1b, so that they cannot
// drive a terminal. Line breaks and tabs stay.
std::string printable(std::string_view text);

// Like printable, with line breaks and tabs as spaces.
std::string one_line(std::string_view text);

// Like printable, and safe as the text or an attribute of an HTML or SVG element.
std::string markup_safe(std::string_view text);

// `text`, or its first `longest` bytes and "...".
std::string shortened(std::string_view text, std::size_t longest);

// The start of `text` in quotes, for a message.
std::string quote(std::string_view text);

// `text` as one harmless file name: no separators, and no leading dot.
std::string file_name_for(std::string_view text);

// `word` as it must be typed in a shell.
std::string shell_word(std::string_view word);

// The line that matters in a message of many, such as a compiler's or a traceback.
std::string key_line(const std::string& message);

}  // namespace qb

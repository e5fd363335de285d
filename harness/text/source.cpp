#include "text/source.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace qb {

Source::Source(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {
  for (std::size_t start = 0; start <= text.size(); start += lines_.back().size() + 1) {
    lines_.push_back(text.substr(start, text.find('\n', start) - start));
  }
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if ((text[offset] & 0xC0) == 0x80) continuation_bytes_.push_back(offset);
  }
}

std::size_t Source::line_index(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(
      lines_, offset, {}, [this](std::string_view line) { return offset_of(line); });
  return static_cast<std::size_t>(after - lines_.begin()) - 1;
}

std::string Source::place(std::size_t offset) const {
  const auto characters_before = [this](std::size_t end) {
    return static_cast<std::ptrdiff_t>(end) -
           (std::ranges::lower_bound(continuation_bytes_, end) - continuation_bytes_.begin());
  };
  return fmt::format("{}:{}:{}", file_, line_index(offset) + 1,
                     characters_before(offset) - characters_before(offset_of(line_at(offset))) + 1);
}

}  // namespace qb

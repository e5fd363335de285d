#include "instance/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "text/escape.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

bool is_part_of_a_word(char letter) {
  return static_cast<unsigned char>(letter) > ' ' &&
         std::string_view("[],=;$#%/").find(letter) == std::string_view::npos;
}

}  // namespace

Tokens::Tokens(std::string file, std::string_view text)
    : file_(std::move(file)), rest_(text.substr(0, text.find_last_not_of(" \t\n") + 1)) {
  take();
}

void Tokens::skip_blanks() {
  while (!rest_.empty()) {
    const char letter = rest_.front();
    if (letter == '$' || letter == '#' || letter == '%' || rest_.starts_with("//")) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    } else if (letter == ' ' || (letter >= '\t' && letter <= '\r')) {
      line_ += letter == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
    } else {
      return;
    }
  }
}

std::string_view Tokens::take() {
  const std::string_view taken = token_;
  skip_blanks();
  const auto word =
      static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_part_of_a_word) - rest_.begin());
  token_ = rest_.substr(0, std::max<std::size_t>(word, 1));
  rest_.remove_prefix(token_.size());
  return taken;
}

bool Tokens::take_if(std::string_view wanted) {
  if (token_.size() != wanted.size() || (token_ != wanted && canonical(token_) != wanted))
    return false;
  take();
  return true;
}

void Tokens::expect(std::string_view wanted) {
  if (!take_if(wanted)) fail_for_want_of(quote(wanted));
}

std::uint32_t Tokens::take_number(std::string_view what) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(token_.data(), token_.data() + token_.size(), number);
  if (error == std::errc::result_out_of_range || (token_.size() > 1 && token_.front() == '-'))
    fail(line_, fmt::format("{} is out of range for {}; correct it", quote(token_), what));
  if (error != std::errc() || end != token_.data() + token_.size()) fail_for_want_of(what);
  take();
  return number;
}

void Tokens::fail_for_want_of(std::string_view what) const {
  fail(line_,
       token_.empty()
           ? fmt::format("the file ends where {} should follow; check that it is whole", what)
           : fmt::format("found {}; write {} here", quote(token_), what));
}

}  // namespace qb

// Cuts the text of an instance file into numbers, words and marks, and knows the line of each.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "text/error.hpp"

namespace qb {

class Tokens {
 public:
  Tokens(std::string file, std::string_view text);

  // Empty at the end.
  std::string_view peek() const { return token_; }
  std::string_view take();
  bool take_if(std::string_view wanted);
  void expect(std::string_view wanted);
  std::uint32_t take_number(std::string_view what);

  std::uint64_t line() const { return line_; }

  [[noreturn]] void fail(std::uint64_t line, std::string_view message) const {
    throw UserError("{}:{}: {}", file_, line, message);
  }
  [[noreturn]] void fail_for_want_of(std::string_view what) const;

 private:
  void skip_blanks();

  std::string file_;
  std::string_view rest_;
  std::string_view token_;
  std::uint64_t line_ = 1;
};

}  // namespace qb

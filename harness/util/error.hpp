#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

namespace qb {

// Exit codes.
constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kBadInput = 2;
constexpr int kUndecided = 125;  // which `git bisect run` takes as "skip this commit"

class Error : public std::runtime_error {
 public:
  template <class... Values>
  explicit Error(fmt::format_string<const Values&...> format, const Values&... values)
      : std::runtime_error(fmt::vformat(format, fmt::make_format_args(values...))) {}
};

// A result that must not be believed, or none where one is due. The program ends with exit code 1.
struct BadResult : Error {
  using Error::Error;
};

// Bad usage, a bad input file, or output that cannot be written. The message names the cause and
// the remedy, and the program ends with exit code 2.
struct UserError : Error {
  using Error::Error;
};

// Trouble that is the machine's and not a solver's, and that will not pass by itself.
struct MachineFault : UserError {
  using UserError::UserError;
};

// Runs `action`, and puts `place` (a flag, or file:line:column) in front of any UserError from it.
template <class Action>
auto with_context(const std::string& place, const Action& action) {
  try {
    return action();
  } catch (const UserError& error) {
    throw UserError("{}: {}", place, error.what());
  }
}

}  // namespace qb

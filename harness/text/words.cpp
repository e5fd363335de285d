#include "text/words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace qb {

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\f\v";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

std::string some_of(const std::vector<std::string>& items) {
  constexpr std::size_t kMost = 3;
  if (items.size() <= kMost) return join(items, "; ");
  return fmt::format("{}; and {} more", join({items.data(), items.data() + kMost}, "; "),
                     items.size() - kMost);
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t found = 0; (found = text.find(from, done)) != std::string::npos;) {
    result.append(text, done, found - done).append(to);
    done = found + from.size();
  }
  if (done == 0) return text;
  return result.append(text, done);
}

std::string canonical(std::string_view name) {
  std::string result(trim(name));
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (letter == '_') letter = '-';
  }
  return result;
}

}  // namespace qb

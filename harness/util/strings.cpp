#include "util/strings.hpp"

#include <algorithm>
#include <numeric>

#include "util/error.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t index = 1; index < row.size(); ++index) {
      const std::size_t replaced = diagonal + (letter == to[index - 1] ? 0 : 1);
      diagonal = row[index];
      row[index] = std::min({replaced, row[index] + 1, row[index - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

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

std::string alternatives(std::vector<std::string> words) {
  if (words.size() < 2) return join(words, "");
  const std::string last = std::move(words.back());
  words.pop_back();
  return join(words, ", ") + " or " + last;
}

std::string some_of(const std::vector<std::string>& items) {
  constexpr std::size_t kMaxItems = 3;
  if (items.size() <= kMaxItems) return join(items, "; ");
  return fmt::format("{}; and {} more", join({items.data(), items.data() + kMaxItems}, "; "),
                     items.size() - kMaxItems);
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

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t kMaxListed = 20;
  if (known.empty()) return "there are none to choose from";
  const std::string typed = canonical(name.substr(0, 100));
  const auto distance = [&](const std::string& each) {
    return edit_distance(typed, canonical(each));
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (distance(*nearest) <=
      std::min(typed.size() / 2, std::max<std::size_t>(2, typed.size() / 3))) {
    return fmt::format("did you mean {}?", quote(*nearest));
  }
  std::vector<std::string> listed = known;
  if (listed.size() > kMaxListed) {
    listed.resize(kMaxListed);
    listed.emplace_back("...");
  }
  return "choose from " + join(listed, ", ");
}

std::size_t choose(std::string_view name, const std::vector<std::string>& known,
                   std::string_view what) {
  auto found = std::ranges::find(known, name);
  if (found == known.end()) found = std::ranges::find(known, canonical(name), canonical);
  if (found == known.end()) {
    throw UserError("unknown {} {}; {}", what, quote(name), suggest(name, known));
  }
  return static_cast<std::size_t>(found - known.begin());
}

}  // namespace qb

#include "text/words.hpp"

#include "text/encoding.hpp"
#include "text/error.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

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

bool is_plain(char letter, std::string_view extra) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte >= 0x80 || std::isalnum(byte) != 0 || extra.find(letter) != std::string_view::npos;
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

std::string some_of(const std::vector<std::string>& items, std::size_t most) {
  if (items.size() <= most) return join(items, "; ");
  return fmt::format("{}; and {} more", join({items.data(), items.data() + most}, "; "),
                     items.size() - most);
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
  constexpr std::size_t kMostListed = 20;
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
  if (listed.size() > kMostListed) {
    listed.resize(kMostListed);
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

std::string file_name_for(std::string_view text) {
  constexpr std::size_t kLongest = 100;
  std::string name = one_line(text.substr(0, kLongest));
  std::ranges::replace_if(name, [](char letter) { return !is_plain(letter, "-_."); }, '-');
  name = replace_all(name, "..", "--");
  name.erase(0, name.find_first_not_of(".-"));
  return name.empty() ? "unnamed" : name;
}

std::string shell_word(std::string_view word) {
  const auto plain = [](char letter) { return is_plain(letter, "-_./=:,+%@"); };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  return "'" + replace_all(std::string(word), "'", "'\\''") + "'";
}

}  // namespace qb

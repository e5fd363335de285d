// Regular expressions in RE2's syntax, which match in linear time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace re2 {
class RE2;
}

namespace qb {

class Regex {
 public:
  // Throws a UserError for a pattern that is not valid.
  explicit Regex(const std::string& pattern);

  // The first group that took part in the first match, or else all of it. It points into `text`.
  std::optional<std::string_view> find_in(std::string_view text) const;
  std::vector<std::string_view> find_all_in(std::string_view text) const;
  // The whole match and then each group, which is empty if it took no part.
  using Match = std::vector<std::string_view>;
  void for_each_match(std::string_view text, const std::function<void(const Match&)>& visit) const;
  std::string replaced_in(std::string text, const std::string& replacement) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
};

}  // namespace qb

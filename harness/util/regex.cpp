#include "util/regex.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "util/error.hpp"
#include "util/text.hpp"

namespace qb {

Regex::Regex(const std::string& pattern) : compiled_(std::make_shared<RE2>(pattern, RE2::Quiet)) {
  if (!compiled_->ok())
    throw UserError("{} is not a regular expression ({}); correct it", quote(pattern),
                    compiled_->error());
}

namespace {

bool match_from(const RE2& regex, std::string_view text, std::size_t start, Regex::Match& match) {
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(regex.NumberOfCapturingGroups()) +
                                       1);
  if (!regex.Match({text.data(), text.size()}, start, text.size(), RE2::UNANCHORED, groups.data(),
                   static_cast<int>(groups.size())))
    return false;
  match.clear();
  for (const re2::StringPiece group : groups) match.emplace_back(group.data(), group.size());
  return true;
}

std::string_view first_group(const Regex::Match& match) {
  const auto group = std::find_if(match.begin() + 1, match.end(),
                                  [](auto each) { return each.data() != nullptr; });
  return group != match.end() ? *group : match.front();
}

}  // namespace

std::optional<std::string_view> Regex::find_in(std::string_view text) const {
  Match match;
  return match_from(*compiled_, text, 0, match) ? std::optional(first_group(match)) : std::nullopt;
}

std::vector<std::string_view> Regex::find_all_in(std::string_view text) const {
  std::vector<std::string_view> all;
  for_each_match(text, [&](const Match& match) { all.push_back(first_group(match)); });
  return all;
}

void Regex::for_each_match(std::string_view text,
                           const std::function<void(const Match&)>& visit) const {
  Match match;
  for (std::size_t start = 0; start < text.size() && match_from(*compiled_, text, start, match);) {
    if (!match[0].empty()) visit(match);
    start = static_cast<std::size_t>(match[0].data() - text.data()) +
            std::max<std::size_t>(1, match[0].size());
  }
}

std::string Regex::replaced_in(std::string text, const std::string& replacement) const {
  RE2::GlobalReplace(&text, *compiled_, replacement);
  return text;
}

}  // namespace qb

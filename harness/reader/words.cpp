#include "reader/words.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "util/regex.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// English, Spanish, Portuguese, French, German, Italian, Polish, Russian, Korean, Chinese,
// Japanese.
constexpr const char* kCountWords =
    "solutions|solution\\(s\\)|total|answers?|\\bans\\b|count|\\bcnt\\b|results?|\\bways\\b|"
    "arrangements|configurations|possibilities|soluciones|soluções|solucoes|lösungen|loesungen|"
    "anzahl|soluzioni|rozwiąza\\pL*|решени\\pL*|ответ|всего|경우의 수|개수|정답|해의 "
    "수|가지|总数|總數|"
    "方案|解法|个解|個解|种|答案|総数|通り|解の数";
constexpr const char* kVariantWords =
    "uniq|distinct|fundamental|symmetr|isomorph|canonical|únicas|eindeutig|고유|独立|ユニーク";
constexpr const char* kStatisticWords =
    "time\\b|elapsed|\\btook\\b|duration|clock|ticks|seconds|nodes?\\b|steps?\\b|calls\\b|"
    "iteration|backtracks\\b|attempts|tries|trials|moves|comparisons|checks|checked|tested|"
    "explored|visited|expanded|leaves|states|generation|restarts|conflicts|attacks|fitness|cost\\b|"
    "memory|threads|cores|processes|seed|depth|debug|so far|\\bfirst\\b|showing|"
    "tiempo|tempo\\b|temps|zeit|czas|время|시간|노드|时间|耗时|用时|時間";

Regex any_case(const std::string& pattern) { return Regex("(?i)" + pattern); }

}  // namespace

Label label_in(std::string_view words) {
  static const std::array labels{std::pair(any_case(kStatisticWords), Label::kStatistic),
                                 std::pair(any_case(kVariantWords), Label::kVariant),
                                 std::pair(any_case(kCountWords), Label::kCount)};
  for (const auto& [regex, label] : labels) {
    if (regex.find_in(words)) return label;
  }
  return Label::kNone;
}

bool is_called_the_count(std::string_view before, std::string_view after) {
  static const Regex leads = any_case(std::string("(?:") + kCountWords +
                                      R"()(?:\s+(?:found|is|are|was|were))*[\s:：=>-]*$)");
  static const Regex follows =
      any_case(std::string(R"(^[ \t]*(?:(?:different|distinct|unique|possible|valid)\s+)?(?:)") +
               kCountWords + ")");
  return leads.find_in(before) || follows.find_in(after);
}

bool is_called_a_total(std::string_view words) {
  static const Regex total = any_case("total|number of|всего|총|总|總|総");
  return total.find_in(words).has_value();
}

bool names_a_coordinate(std::string_view word) {
  constexpr std::array kWords{"row", "col", "column", "line", "x", "y", "r", "c", "and"};
  return word.size() <= 6 && std::ranges::count(kWords, canonical(word)) != 0;
}

bool says_none(std::string_view text) {
  static const Regex words = any_case(
      R"(\bno\s+(?:(?:possible|valid|feasible|such)\s+)?(?:solution|answer|way|placement|arrangement|result))"
      R"(|\bnone\b|impossible|cannot|(?:not|n't)\s+(?:exist|possible|found|solvable)|없|无解|無解)");
  return words.find_in(text).has_value();
}

bool insists_on_none(std::string_view text) {
  static const Regex line = any_case(
      R"((?m)^[^\w\n]*(?:(?:there (?:is|are) )?no (?:possible |valid )?solutions?|solutions? do(?:es)? ?n[o']t exists?))"
      R"((?: (?:exists?|found|possible|is possible))*(?: for [^\d\n]*\d+[^\d\n]*)?[^\w\n]*$)");
  return line.find_in(text).has_value();
}

std::optional<const char*> excuse_in(std::string_view errors) {
  static const std::array excuses{
      std::pair(Regex("EOFError|NoSuchElementException|unexpected EOF"),
                "it wants more input than N"),
      std::pair(Regex("(?i)\\busage\\b"), "it wants other arguments than N"),
      std::pair(Regex("No module named|Cannot find (?:module|package)"),
                "it needs a library that is not installed here"),
      std::pair(Regex("HeadlessException|\\$DISPLAY"), "it needs a screen"),
      std::pair(Regex("more than the output limit"), "it prints without end")};
  for (const auto& [regex, excuse] : excuses) {
    if (regex.find_in(errors)) return excuse;
  }
  return std::nullopt;
}

}  // namespace qb

#include "reader/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>

#include "model/convention.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// English, Spanish, Portuguese, French, German, Italian, Polish, Russian, Korean, Chinese,
// Japanese.
constexpr const char* kCountWords =
    "solutions|solution\\(s\\)|(?:total|of) (?:\\w+ "
    ")?solution|answers?|\\bways\\b|arrangements|configurations|possibilities|"
    "soluciones|soluções|solucoes|lösungen|loesungen|soluzioni|rozwiąza[a-zń]*|решени[а-я]*|ответ|"
    "경우의 수|개수|정답|해의 수|가지|方案|解法|个解|個解|种|答案|通り|解の数";
constexpr const char* kSumWords =
    "total|\\bans\\b|count|\\bcnt\\b|results?|anzahl|всего|总数|總數|総数";
// These may stand beside a word for a sum without saying what is counted.
constexpr const char* kFillerWords =
    "the|final|of|number|no|is|are|was|found|for|n|size|board|queens?|solution|in|all|there";
constexpr const char* kVariantWords =
    "uniq|distinct|fundamental|symmetr|isomorph|canonical|únicas|eindeutig|고유|独立|ユニーク";
constexpr const char* kStatisticWords =
    "time\\b|elapsed|\\btook\\b|duration|clock|ticks|seconds|nodes?\\b|steps?\\b|calls\\b|"
    "iteration|backtracks\\b|attempts|tries|trials|moves|comparisons|checks|checked|tested|"
    "explored|visited|expanded|leaves|states|generation|restarts|conflicts|attacks|fitness|cost\\b|"
    "memory|threads|cores|processes|seed|depth|debug|so far|\\bfirst\\b|showing|expected|"
    "tiempo|tempo\\b|temps|zeit|czas|время|시간|노드|时间|耗时|用时|時間";

Regex any_case(const std::string& pattern) { return Regex("(?i)" + pattern); }

}  // namespace

Label label_in(std::string_view words) {
  static const Regex count = any_case(kCountWords);
  static const Regex variant = any_case(kVariantWords);
  static const Regex statistic = any_case(kStatisticWords);
  static const Regex sum =
      any_case(fmt::format(R"(^(?:.*[:：])?(?:\PL|\b(?:{0})\b)*(?:{1})(?:\PL|\b(?:{0})\b|{1})*$)",
                           kFillerWords, kSumWords));
  // "Solutions found by depth-first search" could be either.
  if (statistic.find_in(words))
    return count.find_in(words) || words.find("olution") != std::string_view::npos
               ? Label::kNone
               : Label::kStatistic;
  if (variant.find_in(words)) return Label::kVariant;
  if (count.find_in(words)) return Label::kCount;
  return sum.find_in(words) ? Label::kSum : Label::kNone;
}

bool is_called_the_count(std::string_view before, std::string_view after) {
  static const Regex leads = any_case(std::string("(?:") + kCountWords + "|" + kSumWords +
                                      R"()(?:\s+(?:found|is|are|was|were))*[\s:：=>-]*$)");
  static const Regex follows =
      any_case(std::string(R"(^[ \t]*(?:(?:different|distinct|unique|possible|valid)\s+)?(?:)") +
               kCountWords + "|" + kSumWords + ")");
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

bool hints_at_none(std::string_view text, std::uint32_t n) {
  static const Regex phrase = any_case(
      R"(\bno (?:possible |valid )?solution|solutions? (?:\w+ ){0,2}(?:not|n't) (?:exist|found|possible)|)"
      R"((?:not|n't) (?:be )?(?:place the|placed?\W*$|solve|find a)|solutions\s*[:=]\s*(?:none|null|undefined|nan)\b)");
  static const Regex aside =
      any_case(R"(\b(?:if|when|again|re(?:try|start)\w*|backtrack\w*|row|col\w*)\b|\d)");
  if (!phrase.find_in(text)) return false;
  return std::ranges::any_of(split(text, '\n'), [&](const std::string& line) {
    return phrase.find_in(line) && !aside.find_in(replace_all(line, std::to_string(n), ""));
  });
}

bool rules_out_none(std::string_view text) {
  static const Regex words = any_case(
      R"((?m)error|exception|\bsolution (?:exists|found)[.!:]*\s*$|\bfound (?:one|a) solution)");
  return words.find_in(text) && !says_none(text);
}

std::optional<Usage> usage_in(std::string_view text) {
  static const Regex line = any_case(R"(\b(?:usage|uso|utilisation)\b[ :]*(?:\n\s*)?.*)");
  static const Regex program =
      any_case(R"(^\w+[\s:]*(?:(?:java|node|python3?|mpirun -np? \S+|go run) +)?\S+)");
  static const Regex word(R"(\[[^\]]*\]|<[^>]*>|\S+)");
  static const std::array meanings{
      std::pair(any_case(R"(thread|proc|worker|core|job|^\W*[tp]\W*$)"), "{threads}"),
      std::pair(any_case("seed"), "{seed}"),
      std::pair(any_case(R"(size|queen|board|dim|^\W*n\W*$)"), "{n}")};
  const auto found = line.find_in(text);
  if (!found) return std::nullopt;
  Usage usage{one_line(trim(*found))};
  const std::string words = program.replaced_in(std::string(*found), "");
  for (const std::string_view each : word.find_all_in(words)) {
    if (each.starts_with('[') && passes_n(usage.arguments)) break;
    if (each.starts_with("[-")) continue;
    const auto* const meaning = std::ranges::find_if(
        meanings, [&](const auto& one) { return one.first.find_in(each).has_value(); });
    usage.arguments.emplace_back(each.starts_with('-')       ? each
                                 : meaning != meanings.end() ? meaning->second
                                                             : "1");
  }
  return usage;
}

std::optional<const char*> excuse_in(std::string_view errors, bool input_is_given) {
  static const std::array excuses{
      std::pair(Regex("No module named|Cannot find (?:module|package)"),
                "it needs a library that is not installed here"),
      std::pair(Regex("attempted relative import"), "it must be run as a module of a package"),
      std::pair(Regex("HeadlessException|\\$DISPLAY"), "it needs a screen"),
      std::pair(Regex("ReferenceError: (?:window|document|prompt|alert|readline|print|_|\\$) is "
                      "not defined"),
                "it is written for a browser or another host than Node"),
      // These three only show that qbench may call it in the wrong way.
      std::pair(Regex("EOFError|NoSuchElementException|unexpected EOF"),
                "it wants more input than N"),
      std::pair(Regex("(?i)\\busage\\b"), "it wants other arguments than N"),
      std::pair(Regex("more than the output limit"), "it prints without end")};
  for (const auto& [regex, excuse] :
       std::span(excuses).first(excuses.size() - (input_is_given ? 3 : 0))) {
    if (regex.find_in(errors)) return excuse;
  }
  return std::nullopt;
}

}  // namespace qb

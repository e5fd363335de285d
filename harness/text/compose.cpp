#include "text/compose.hpp"

#include <array>
#include <optional>

#include "text/utf8.hpp"

namespace qb {
namespace {

struct Accent {
  char32_t mark;
  std::u32string_view plain, accented;
};

constexpr auto kAccents = std::to_array<Accent>({
    {0x300, U"AEIOUaeiou", U"ÀÈÌÒÙàèìòù"},
    {0x301, U"ACEINORSUYZaceinorsuyz", U"ÁĆÉÍŃÓŔŚÚÝŹáćéíńóŕśúýź"},
    {0x302, U"ACEGIOSUYacegiosuy", U"ÂĈÊĜÎÔŜÛŶâĉêĝîôŝûŷ"},
    {0x303, U"AINOUainou", U"ÃĨÑÕŨãĩñõũ"},
    {0x308, U"AEIOUYaeiouy", U"ÄËÏÖÜŸäëïöüÿ"},
    {0x30A, U"AUau", U"ÅŮåů"},
    {0x30C, U"CDENRSTZcdenrstz", U"ČĎĚŇŘŠŤŽčďěňřšťž"},
    {0x327, U"CGNRSTcgnrst", U"ÇĢŅŖŞŢçģņŗşţ"},
});

// A syllable's code follows from its leading consonant, its vowel and any final consonant.
std::optional<char32_t> korean_syllable(char32_t first, char32_t second) {
  constexpr char32_t kSyllable = 0xAC00, kLead = 0x1100, kVowel = 0x1161, kNoFinal = 0x11A7;
  constexpr char32_t kLeads = 19, kVowels = 21, kFinals = 28;
  if (first - kLead < kLeads && second - kVowel < kVowels)
    return kSyllable + ((first - kLead) * kVowels + second - kVowel) * kFinals;
  const bool lacks_a_final =
      first - kSyllable < kLeads * kVowels * kFinals && (first - kSyllable) % kFinals == 0;
  if (lacks_a_final && second > kNoFinal && second < kNoFinal + kFinals)
    return first + second - kNoFinal;
  return std::nullopt;
}

std::optional<char32_t> as_one(char32_t first, char32_t second) {
  for (const auto& [mark, plain, accented] : kAccents) {
    if (mark == second && plain.find(first) != std::u32string_view::npos)
      return accented[plain.find(first)];
  }
  return korean_syllable(first, second);
}

}  // namespace

std::string composed(std::string_view text) {
  std::u32string codes;
  for_each_character(text, [&](char32_t code) {
    if (const auto both = codes.empty() ? std::nullopt : as_one(codes.back(), code)) {
      codes.back() = *both;
    } else {
      codes += code;
    }
  });
  std::string result;
  for (const char32_t code : codes) append_utf8(result, code);
  return result;
}

}  // namespace qb

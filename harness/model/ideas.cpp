#include "model/ideas.hpp"

namespace qb {

std::span<const Idea> all_ideas() {
  static const std::vector<Idea> all{
      {"masks",
       Task::kCount,
       "keep the attacked squares in three bit masks",
       11,
       "bitmask",
       {"column-array", "diagonal-arrays"},
       R"(<<[\s(]*1|>>[\s(]*1|\b1\w*\)?\s*<<|[\^~]|&\s*[-!(]\s*\w+\s*[;)\n]|[^|]\|[^|])",
       "(?i)bit_?(?:set|mask|board)"},
      {"symmetry",
       Task::kCount,
       "search only one of the boards that are rotations or mirror images of each other",
       12,
       "bitmask-symmetric",
       {"bitmask"},
       R"(\*=?\s*[248]|\b[248]\w*\s*\*|%\s*2|(?i:\b(?:n|size)\b)[\s+1)]*>>)",
       R"((?i)/\s*2|half|mirror|symm|reflect|rotat|border)"},
      {"colours",
       Task::kCount,
       "count the queens on each colour of the board apart, and multiply",
       13,
       "color-join",
       {"bitmask-symmetric"},
       R"((?i)\bwhite)",
       "(?i)colou?r"},
      {"formula",
       Task::kFind,
       "write a solution down by a formula, with no search",
       16,
       "constructive",
       {"bitmask"},
       R"(%|mod\b|\brem)",
       R"((?i)%\s*(?:6|12)\b|formula|closed)"},
  };
  return all;
}

}  // namespace qb

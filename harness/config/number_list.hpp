// A YAML list of numbers and ranges.
#pragma once

#include <cstdint>
#include <vector>

#include "config/node.hpp"

namespace qb {

// Whether a list is written as a number with separators would be, such as [99,991].
bool looks_like_one_number(const Node& list);

// Throws a UserError for such a number within a list, as in [8, 99,991] or [1,000].
void refuse_separators_in(const Node& list);

// Replaces `numbers` with what `add` makes of each item, if there is a list.
template <class Add>
void read_numbers(const Node* list, std::vector<std::uint64_t>& numbers, const Add& add) {
  if (list == nullptr) return;
  refuse_separators_in(*list);
  numbers.clear();
  for (const Node& item : list->some_items()) {
    item.parsed([&](const std::string& text) { add(text, numbers); });
  }
}

}  // namespace qb

#include "config/number_list.hpp"

#include <algorithm>

#include "text/escape.hpp"
#include "text/quantity.hpp"

namespace qb {
namespace {

bool is_digit_group(const Node& item) {
  return item.follows_a_comma && item.text.size() == 3 && all_digits(item.text);
}

}  // namespace

bool looks_like_one_number(const Node& list) {
  const std::span<const Node> items = list.items();
  return items.size() > 1 && items[0].text.size() <= 3 &&
         std::ranges::all_of(items.subspan(1), is_digit_group);
}

void refuse_separators_in(const Node& list) {
  const std::span<const Node> items = list.items();
  if (items.size() < 2) return;
  const bool has_spaces = !std::ranges::all_of(items.subspan(1), &Node::follows_a_comma);
  for (std::size_t index = 1; index < items.size(); ++index) {
    const Node& before = items[index - 1];
    const Node& item = items[index];
    if (!is_digit_group(item) || !(has_spaces || item.text.starts_with('0'))) continue;
    throw UserError("{}: {} is ambiguous; write {} for one number, or put a space after the comma",
                    before.place, quote(before.text + "," + item.text),
                    quote(before.text + item.text));
  }
}

}  // namespace qb

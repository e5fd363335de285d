// Pictures of boards.

#include <fmt/format.h>

#include <algorithm>

#include "report/sections.hpp"
#include "util/text.hpp"

namespace qb {

Figure board_figure(const Result& result) {
  const Outcome& outcome = *result.outcome;
  const std::size_t n = outcome.board.size();
  std::string caption =
      fmt::format("{}, {}", result.planned->label, describe_board(*result.planned));
  if (outcome.status == Status::kWrong) caption += ": " + outcome.message;

  std::string dark_squares;
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t column = 1 - row % 2; column < n; column += 2)
      dark_squares += fmt::format("M{} {}h1v1h-1z", column, row);
  }
  std::string svg = fmt::format(
      R"(<svg class="board" role="img" aria-label="{1}" width="240" height="240" viewBox="0 0 {0} {0}"><rect width="{0}" height="{0}" fill="#eef1f4"/><path d="{2}" fill="#c3ccd6"/>)",
      n, markup_safe(caption), dark_squares);
  for (const std::uint32_t square : outcome.blocked)
    svg += fmt::format(
        R"(<path class="blocked" d="M{}.2 {}.2l.6.6m0-.6l-.6.6" stroke="#656d76" stroke-width=".1"/>)",
        square % n, square / n);
  const auto& attackers = outcome.attackers;
  if (attackers.size() == 2 && std::ranges::max(attackers) < n) {
    svg += fmt::format(
        R"(<path class="attack" d="M{}.5 {}.5L{}.5 {}.5" stroke="#d55e00" stroke-width=".2"/>)",
        outcome.board[attackers[0]], attackers[0], outcome.board[attackers[1]], attackers[1]);
  }
  for (std::size_t row = 0; row < n; ++row) {
    const bool attacks = std::ranges::count(attackers, row) != 0;
    svg += fmt::format(R"(<circle cx="{}.5" cy="{}.5" r="{}" fill="{}"/>)", outcome.board[row], row,
                       attacks ? 0.42 : 0.3, attacks ? "#d55e00" : "#1f2328");
  }
  return {caption, svg + "</svg>"};
}

}  // namespace qb

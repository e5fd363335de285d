// Puts a benchmark's rankings into sentences.
#include <fmt/format.h>

#include <ranges>
#include <tuple>

#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// The only leader of a fair ranking, if there is one.
const Place* sure_winner(const GridRow& row) {
  return is_fair(row.ranking) && leaders_of(row.ranking).size() == 1 ? row.ranking.data() : nullptr;
}

bool is_won_by(const GridRow& row, const Place& winner) {
  return sure_winner(row) != nullptr && sure_winner(row)->series == winner.series;
}

std::string lead_in(const Grid& grid) {
  const Place* rival = rival_in(grid);
  return ", and " + comparison_text(rival->behind->inverse(), title_of(*rival->result->planned));
}

std::string on_the_runner_up(const Grid& grid, std::size_t winners) {
  if (winners == grid.leaderboard.size()) return "";
  const Place& next = grid.leaderboard[winners];
  const Series& series = grid.series[next.series];
  if (series.error != nullptr || series.ranked == 0) return "";
  const std::string name = title_of(*series.planned);
  if (!next.behind || !is_fair(grid.leaderboard))
    return fmt::format(" The runner-up, {}, solves {}.", name, series.ranked);
  return fmt::format(" The runner-up, {}, is {} in total {}.", name, speed_text(next.behind->value),
                     margin_in_brackets(*next.behind));
}

std::string on_a_winner(const Grid& grid, const Place& winner) {
  std::string text = fmt::format("{} is fastest at {}{}.", title_of(*winner.result->planned),
                                 describe_board(*grid.shared_row->board), lead_in(grid));
  // The largest board on which it is behind. A larger board matters even if that is not sure.
  for (const GridRow& row : grid.rows | std::views::reverse) {
    if (!is_fair(row.ranking) || row.ranking[0].series == winner.series ||
        row.cells[winner.series].ranked() == nullptr)
      continue;
    const bool is_sure = !row.cells[winner.series].lead;
    if (is_sure || &row > grid.shared_row)
      return text + fmt::format(" At {}, {} {} faster.", describe_board(*row.board),
                                title_of(*row.ranking[0].result->planned),
                                is_sure ? "is" : "may be");
  }
  return text;
}

std::string on_instances(const Grid& grid, std::span<const Place> winners) {
  const Place& first = winners.front();
  std::string text = fmt::format(
      "{} {} {} of {}", list_of(titles_of(winners)), winners.size() == 1 ? "solves" : "each solve",
      grid.series[first.series].ranked, plural(grid.rows.size(), "board"));
  if (grid.contenders == 1) return text + ".";
  const auto won =
      std::ranges::count_if(grid.rows, [&](const GridRow& row) { return is_won_by(row, first); });
  if (winners.size() == 1 && won > 0) text += fmt::format(", and is fastest on {}", won);
  if (!is_fair(grid.leaderboard) || !grid.leaderboard[1].behind) return text + ".";
  if (winners.size() == 1) return text + ". It is fastest in total.";
  return text + (first.behind->relation == Relation::kTied
                     ? ". They are tied for fastest in total."
                     : ". It is unclear which is fastest in total.");
}

std::string on_no_winner(const Grid& grid) {
  const bool is_start_up = std::ranges::any_of(leaders_of(grid.leaderboard), [](const Place& each) {
    return each.result->caveat == Caveat::kMostlyStartUp;
  });
  return fmt::format("There is no winner, since {}; try a larger N.",
                     is_start_up ? "the best times are mostly start-up"
                                 : "such small boards say little about a method");
}

std::string on_a_sweep(const std::string& sweep, const Ranking& variants) {
  if (variants.empty()) return fmt::format("No variant of {} has a time.", sweep);
  std::vector<std::string> values = titles_of(leaders_of(variants));
  for (std::string& value : values) value = std::string(trim(value.substr(sweep.size())));
  const std::string board = describe_board(*variants.front().result->planned);
  if (variants.front().behind->relation == Relation::kUnclear)
    return fmt::format("It is unclear which of {} is the best of {} at {}.", list_of(values, 8),
                       sweep, board);
  return fmt::format(
      "The best of {} at {} is {}{}.", sweep, board, values.front(),
      values.size() > 1 ? ", tied with " + list_of({values.begin() + 1, values.end()}, 8) : "");
}

}  // namespace

const Place* rival_in(const Grid& grid) {
  const Ranking& ranking = grid.shared_row->ranking;
  if (ranking.size() < 2) return nullptr;
  return &*std::ranges::max_element(std::span(ranking).subspan(1), {}, [&](const Place& each) {
    return std::tuple(each.result->is_fair(), each.beaten_by == nullptr,
                      title_of(*each.result->planned) == grid.benchmark->baseline,
                      -each.behind->value);
  });
}

std::string conclusion_of(const Grid& grid) {
  const Ranking winners = winners_of(grid);
  if (grid.has_instances() && !winners.empty())
    return on_instances(grid, winners) + on_the_runner_up(grid, winners.size());
  const Place& leader = grid.leaderboard.front();
  if (grid.shared_row == nullptr || !leader.behind)
    return "No solver has a time that can be ranked.";
  const std::string board = describe_board(*grid.shared_row->board);
  if (grid.contenders == 1)
    return fmt::format(
        "{} reaches {}, in {}{}.", title_of(*leader.result->planned), board,
        readable_time(leader.result->seconds()),
        leader.result->caveat == Caveat::kMostlyStartUp ? ", which is mostly start-up" : "");
  if (winners.empty()) return on_no_winner(grid);
  if (rival_in(grid) == nullptr)
    return fmt::format("Only {} has a time at {}: {}.", title_of(*leader.result->planned), board,
                       readable_time(leader.result->seconds()));
  if (winners.size() == 1) return on_a_winner(grid, leader);
  if (leader.behind->relation == Relation::kTied)
    return fmt::format("{} are tied for fastest at {}.", list_of(titles_of(winners)), board);
  return fmt::format(
      "It is unclear which of {} is fastest at {}, with too few samples to tell them apart.",
      list_of(titles_of(winners)), board);
}

std::vector<std::string> sweeps_of(const Grid& grid) {
  // The variants of each sweep, on the largest board that the most of them finished.
  std::map<std::string, Ranking> sweeps;
  for (const GridRow& row : grid.rows) {
    std::map<std::string, Ranking> here;
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
      const Case& each = *row.cells[index].pool->planned;
      if (each.sweep.empty() || !each.label.starts_with(each.sweep) ||
          grid.series[index].error != nullptr)
        continue;
      Ranking& variants = here[each.sweep];
      if (const Result* result = row.cells[index].ranked()) variants.push_back({index, result});
    }
    for (auto& [sweep, variants] : here) {
      if (variants.size() >= sweeps[sweep].size()) sweeps[sweep] = std::move(variants);
    }
  }
  return names_in(sweeps, [&](const auto& each) {
    return on_a_sweep(each.first, rank(each.second, grid.alpha));
  });
}

}  // namespace qb

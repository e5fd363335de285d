// Why one solver is faster. A time is the product of the number of nodes and the cost of one.
#include <fmt/format.h>

#include <ranges>

#include "analysis/gap.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

double nodes_of(const Place& place) { return static_cast<double>(*place.result->outcome->nodes); }
std::string name_at(const Place& place) { return title_of(*place.result->planned); }
std::string node_time(const Place& place) { return readable_time(*node_ns_of(place) * 1e-9); }

// "4.5× fewer"
std::string against(double factor, const char* less, const char* more) {
  return fmt::format("{}× {}", rounded_factor(std::max(factor, 1 / factor)),
                     factor < 1 ? less : more);
}

// Those with a cost for each node, if there are several to compare.
Ranking node_counters(const Grid& grid) {
  Ranking counters = grid.leaderboard;
  std::erase_if(counters, [](const Place& each) { return !node_ns_of(each); });
  return counters.size() < 2 ? Ranking() : counters;
}

Place reference_among(const Ranking& counters, const Grid& grid) {
  const auto baseline = std::ranges::find(counters, grid.benchmark->baseline, name_at);
  return baseline != counters.end() ? *baseline : counters.front();
}

Table costs_against(const Place& reference, const Ranking& counters) {
  Table table{{{"Solver"},
               {"Nodes", Align::kRight},
               {"Nodes against " + name_at(reference), Align::kRight},
               {"Time per node", Align::kRight},
               {"A node against " + name_at(reference), Align::kRight},
               {"Instructions per node", Align::kRight},
               {"Simulated mispredictions per node", Align::kRight}}};
  for (const Place& each : counters) {
    const Outcome& outcome = *each.result->outcome;
    const auto per_node = [&](std::uint64_t count) {
      return Cell{three_digits(static_cast<double>(count) / nodes_of(each))};
    };
    const double more = nodes_of(each) / nodes_of(reference);
    const double dearer = *node_ns_of(each) / *node_ns_of(reference);
    const auto instructions = each.result->instructions();
    table.rows.push_back({{name_at(each)},
                          {grouped(*outcome.nodes)},
                          {more == 1 ? "same" : against(more, "fewer", "more")},
                          {node_time(each)},
                          {dearer == 1 ? "same" : speed_text(dearer)},
                          instructions ? per_node(*instructions) : Cell(),
                          instructions ? per_node(outcome.counted->branch_misses) : Cell()});
  }
  drop_empty_columns(table);
  table.reflows = true;
  return table;
}

std::string on_their_nodes(const Place& winner, const Place& rival) {
  const double more = nodes_of(winner) / nodes_of(rival);
  const double slower = *node_ns_of(winner) / *node_ns_of(rival);
  if (more == 1)
    return fmt::format(
        "{} searches the same tree of {} nodes (queens placed) as {}, at {} for a node against {}.",
        name_at(winner), grouped(*rival.result->outcome->nodes), name_at(rival), node_time(winner),
        node_time(rival));
  return fmt::format("{} visits {} nodes (queens placed) than {}, {} each is {}.", name_at(winner),
                     against(more, "fewer", "more"), name_at(rival),
                     (more < 1) == (slower < 1) ? "and" : "but", speed_text(slower));
}

std::string on_the_trend(const Grid& grid, const Place& winner, const Place& rival) {
  const std::optional<Gap> gap = gap_between(grid, rival.series, winner.series);
  if (!gap || !gap->change || (gap->change->interval->low <= 1 && gap->change->interval->high >= 1))
    return "";
  const Estimate change = as_a_factor(*gap->change);
  return fmt::format("Its lead over {} {} with N, by {}× a step on average {}.", name_at(rival),
                     gap->change->value > 1 ? "grows" : "shrinks", rounded_factor(change.value),
                     margin_in_brackets(change));
}

// By its nodes if it counts them, and else by its own account of its method.
std::string on_the_winner(const Grid& grid) {
  if (grid.has_instances() || winners_of(grid).size() != 1 || rival_in(grid) == nullptr) return "";
  const Place& winner = grid.leaderboard.front();
  const Place& rival = *rival_in(grid);
  std::vector<std::string> sentences;
  const std::string& method = winner.result->solver->description;
  if (node_ns_of(winner) && node_ns_of(rival)) {
    sentences.push_back(on_their_nodes(winner, rival));
  } else if (!winner.result->planned->is_command && !method.empty() &&
             method != rival.result->solver->description) {
    sentences.push_back(fmt::format("The method of {}: {}{}", name_at(winner), method,
                                    method.ends_with('.') ? "" : "."));
  }
  // The line on a program's gap has its trend.
  if (!sentences.empty() && !rival.result->planned->is_command)
    sentences.push_back(on_the_trend(grid, winner, rival));
  std::erase(sentences, "");
  return join(sentences, " ");
}

}  // namespace

std::optional<double> node_ns_of(const Place& place) {
  const Result& result = *place.result;
  if (!place.behind || !result.is_fair() || result.planned->draws_seeds ||
      result.outcome->nodes.value_or(0) == 0 || !result.planned->instance.empty())
    return std::nullopt;
  return place.seconds * 1e9 / nodes_of(place);
}

std::vector<std::string> reasons_of(const Grid& grid) {
  std::vector<std::string> reasons;
  if (std::string reason = on_the_winner(grid); !reason.empty())
    reasons.push_back(std::move(reason));
  std::map<std::uint64_t, Ranking> trees;
  for (const Place& each : node_counters(grid)) trees[*each.result->outcome->nodes].push_back(each);
  for (const auto& [nodes, same] : trees | std::views::reverse) {
    if (same.size() < 2 || (same.front().leads() && !reasons.empty())) continue;
    reasons.push_back(fmt::format(
        "{} search the same tree of {} nodes (queens placed). A node takes {} in {}, and {} in {}.",
        list_of(titles_of(same), 3), grouped(nodes), node_time(same.front()), name_at(same.front()),
        node_time(same.back()), name_at(same.back())));
  }
  return reasons;
}

Table node_cost_table(const Grid& grid) {
  const Ranking counters = node_counters(grid);
  return counters.empty() ? Table() : costs_against(reference_among(counters, grid), counters);
}

}  // namespace qb

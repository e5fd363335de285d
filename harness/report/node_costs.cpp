// Why one solver is faster: a time is the product of the number of nodes and the cost of one.
#include <fmt/format.h>

#include <ranges>

#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"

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

Table node_cost_table(const Ranking& counters, const Place& reference) {
  Table table{{{"Solver"},
               {"Nodes", Align::kRight},
               {"Against " + name_at(reference), Align::kRight},
               {"Time per node", Align::kRight},
               {"Cost against " + name_at(reference), Align::kRight},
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
                          {dearer == 1 ? "same" : against(dearer, "cheaper", "dearer")},
                          instructions ? per_node(*instructions) : Cell(),
                          instructions ? per_node(outcome.counted->branch_misses) : Cell()});
  }
  drop_empty_columns(table);
  table.reflows = true;
  return table;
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
  const Ranking counters = node_counters(grid);
  if (counters.empty()) return {};
  std::map<std::uint64_t, Ranking> trees;
  for (const Place& each : counters) trees[*each.result->outcome->nodes].push_back(each);
  std::vector<std::string> reasons;
  for (const auto& [nodes, same] : trees | std::views::reverse) {
    if (same.size() < 2) continue;
    reasons.push_back(fmt::format(
        "{} search the same tree of {} nodes (queens placed) at {}. Only a node's cost differs: {} "
        "in {}, and {} in {}.",
        list_of(titles_of(same)), grouped(nodes), describe_board(*same.front().result->planned),
        node_time(same.front()), name_at(same.front()), node_time(same.back()),
        name_at(same.back())));
  }
  const Place reference = reference_among(counters, grid);
  for (const Place& each : counters) {
    const double more = nodes_of(each) / nodes_of(reference);
    const double dearer = *node_ns_of(each) / *node_ns_of(reference);
    if (more == 1) continue;
    reasons.push_back(fmt::format("{} visits {} nodes than {}, {} each costs {}.", name_at(each),
                                  against(more, "fewer", "more"), name_at(reference),
                                  (more < 1) == (dearer < 1) ? "and" : "but",
                                  against(dearer, "less", "more")));
  }
  return reasons;
}

void add_node_costs(Document& document, const Grid& grid) {
  constexpr std::size_t kMaxReasons = 4;
  const Ranking counters = node_counters(grid);
  if (counters.empty()) return;
  Bullets reasons{reasons_of(grid)};
  reasons.items.resize(std::min(reasons.items.size(), kMaxReasons));
  Ranking others = grid.leaderboard;
  std::erase_if(others,
                [](const Place& each) { return !each.behind || each.result->outcome->nodes; });
  if (!others.empty())
    reasons.items.push_back("No nodes are counted for " + list_of(titles_of(others)) +
                            "; see the methods above.");
  document.add(Heading{3, "Why"});
  document.add(std::move(reasons));
  document.add(node_cost_table(counters, reference_among(counters, grid)));
}

}  // namespace qb

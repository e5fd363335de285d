#include "report/leaderboard.hpp"

#include <fmt/format.h>

#include "report/tables.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

std::string title_of(const Standings& standings) {
  const std::string& name = standings.grid->benchmark->name;
  return name + (standings.shared_board != nullptr
                     ? ": one call at " + describe_board(*standings.shared_board)
                     : ": all boards together");
}

Cell versus_cell(const Standing& standing, const Standings& standings) {
  if (!standing.seconds || standings.leaderboard.size() == 1) return {};
  const Standing& leader = standings.leaderboard.front();
  const bool wins = leader.result->caveat == nullptr &&
                    std::ranges::none_of(standings.leaderboard, &Standing::is_tied);
  if (!standing.slower)
    return &standing == &leader && wins ? Cell{"fastest", Cell::Style::kBest} : Cell{};
  if (standing.is_tied)
    return {standing.slower->interval && difference_in(*standing.slower) == Difference::kTied
                ? "tied"
                : "unclear",
            Cell::Style::kMuted};
  return {(leader.result->caveat == &kMostlyStartUp ? "over " : "") +
          rounded_factor(standing.slower->value) + "× slower"};
}

std::string growth_text(const std::optional<Growth>& growth) {
  if (!growth) return "";
  return fmt::format(
      fmt::runtime(growth->model == Growth::Model::kExponential ? "{:.1f}× per N" : "as N^{:.1f}"),
      growth->rate);
}

std::string method_of(const Standing& standing) {
  const SolverRecord* solver = standing.solver;
  if (solver == nullptr) return "";
  return solver->source && solver->convention && !solver->source->language.empty()
             ? fmt::format("In {}; {}", solver->source->language, solver->description)
             : solver->description;
}

Cell shared_time_cell(const Standing& standing, const Standings& standings) {
  const Result& result = *standing.result;
  if (result.outcome != nullptr && is_error(result.outcome->status))
    return {state_of(result), Cell::Style::kBad};
  if (standings.shared_board == nullptr)
    return {standing.seconds ? readable_time(*standing.seconds) : ""};
  return result.exclusion != nullptr ? Cell{result.exclusion->label, Cell::Style::kMuted}
                                     : time_cell(result);
}

Table leaderboard_table(const Standings& standings, std::size_t rows, bool with_methods) {
  const auto shown =
      std::span(standings.leaderboard).first(std::min(rows, standings.leaderboard.size()));
  double longest = 0;
  for (const Standing& each : shown) longest = std::max(longest, each.seconds.value_or(0));
  const bool by_size = standings.shared_board != nullptr;
  Table table{{{"Solver"},
               {"Time", Align::kRight},
               {""},
               {"", Align::kRight},
               {by_size ? "Largest N" : "Solved", Align::kRight},
               {"Growth", Align::kRight},
               {"Start-up", Align::kRight},
               {"Method"}}};
  for (const Standing& each : shown) {
    const auto& largest = each.scaling.largest;
    const auto& start_up = each.result->start_up_ns;
    table.rows.push_back(
        {{each.series->title},
         shared_time_cell(each, standings),
         {.bar = each.seconds && shown.size() > 1 ? *each.seconds / longest : 0},
         versus_cell(each, standings),
         {by_size ? (largest ? grouped(static_cast<std::uint64_t>(largest->n)) : "")
                  : fmt::format("{}/{}", each.solved, standings.grid->rows.size())},
         {growth_text(each.scaling.growth)},
         {start_up ? readable_time(*start_up * 1e-9) : ""},
         {with_methods ? method_of(each) : ""}});
  }
  drop_empty_columns(table);
  return table;
}

void add_caveats(Document& document, const Standings& standings) {
  std::vector<std::string> notes;
  for (const Caveat* caveat : {&kMostlyStartUp, &kTinyBoard}) {
    if (standings.shared_board != nullptr &&
        std::ranges::any_of(standings.leaderboard, [&](const Standing& each) {
          return each.seconds && each.result->caveat == caveat;
        }))
      notes.push_back(fmt::format("{} {}", caveat->mark, caveat->meaning));
  }
  if (!notes.empty()) document.add(Paragraph{join(notes, "   "), true});
}

Table node_cost_table(const Standings& standings) {
  Table table{{{"Solver"},
               {"Nodes", Align::kRight},
               {"Against " + standings.node_reference, Align::kRight},
               {"Time per node", Align::kRight},
               {"Cost against " + standings.node_reference, Align::kRight},
               {"Instructions per node", Align::kRight},
               {"Simulated mispredictions per node", Align::kRight}}};
  const auto against = [](double factor, const char* less, const char* more) {
    return Cell{factor == 1 ? "same"
                            : fmt::format("{}× {}", rounded_factor(std::max(factor, 1 / factor)),
                                          factor < 1 ? less : more)};
  };
  for (const NodeCost& each : standings.node_costs) {
    const Outcome& outcome = *each.result->outcome;
    const auto per_node = [&](std::uint64_t count) {
      return Cell{three_digits(static_cast<double>(count) / static_cast<double>(*outcome.nodes))};
    };
    const auto instructions = each.result->instructions();
    table.rows.push_back({{each.title},
                          {grouped(*outcome.nodes)},
                          against(each.more_nodes, "fewer", "more"),
                          {readable_time(each.node_ns * 1e-9)},
                          against(each.dearer_nodes, "cheaper", "dearer"),
                          instructions ? per_node(*instructions) : Cell(),
                          instructions ? per_node(outcome.counted->branch_misses) : Cell()});
  }
  drop_empty_columns(table);
  return table;
}

}  // namespace

void add_conclusions(Document& document, const std::vector<Standings>& all) {
  for (const Standings& each : all) {
    document.add(Lead{(all.size() > 1 ? each.grid->benchmark->name + ": " : "") + each.conclusion});
    for (const std::string& sweep : each.sweeps) document.add(Lead{sweep});
  }
}

void add_leaderboard(Document& document, const Standings& standings) {
  constexpr std::size_t kMaxReasons = 4;
  document.add(Heading{2, title_of(standings)});
  document.add(leaderboard_table(standings, standings.leaderboard.size(), true));
  add_caveats(document, standings);
  if (standings.node_costs.empty()) return;
  document.add(Heading{3, "Why"});
  Bullets reasons{standings.reasons};
  reasons.items.resize(std::min(reasons.items.size(), kMaxReasons));
  if (!standings.without_nodes.empty())
    reasons.items.push_back("No nodes are counted for " + list_of(standings.without_nodes) +
                            "; see the methods above.");
  document.add(std::move(reasons));
  document.add(node_cost_table(standings));
}

void add_brief_leaderboard(Document& document, const Standings& standings) {
  constexpr std::size_t kMaxRows = 12;
  document.add(Heading{2, title_of(standings)});
  document.add(leaderboard_table(standings, kMaxRows, false));
  if (standings.leaderboard.size() > kMaxRows)
    document.add(Paragraph{
        fmt::format("The reports list {} more.", standings.leaderboard.size() - kMaxRows)});
  add_caveats(document, standings);
  if (!standings.reasons.empty()) document.add(Paragraph{standings.reasons.front(), true});
}

}  // namespace qb

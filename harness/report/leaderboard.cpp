#include <fmt/format.h>

#include "report/sections.hpp"
#include "report/tables.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

Cell versus_cell(const Place& place, const Grid& grid) {
  const std::string verdict = verdict_of(place, grid);
  if (verdict != "slower")
    return {verdict, verdict == "fastest" ? Cell::Style::kBest : Cell::Style::kMuted};
  if (place.beaten_by != nullptr) return {"slower than " + title_of(*place.beaten_by->planned)};
  return {
      fmt::format("{}× slower {}", rounded_factor(place.behind->value), margin_of(*place.behind))};
}

std::string reach_text(const Series& series, const Grid& grid) {
  if (grid.has_instances()) return fmt::format("{}/{}", series.solved, grid.rows.size());
  return series.largest != nullptr && series.error == nullptr
             ? grouped(series.largest->planned->problem.n)
             : "";
}

std::string method_of(const SolverRecord& solver) {
  return solver.source && solver.convention && !solver.source->language.empty()
             ? fmt::format("In {}; {}", solver.source->language, solver.description)
             : solver.description;
}

bool lacks_a_margin(const Place& place) {
  return place.behind && place.result->observations().values().size() < min_samples_for_interval();
}

Cell shared_time_cell(const Place& place, const Grid& grid) {
  const Result& result = *place.result;
  if (result.has_error()) {
    const Case& ranked = *grid.leaderboard.front().result->planned;
    const bool is_elsewhere = !result.solver->failure && !grid.has_instances() &&
                              result.planned->problem.n != ranked.problem.n;
    return {state_of(result) + (is_elsewhere ? " at " + describe_board(*result.planned) : ""),
            Cell::Style::kBad};
  }
  if (grid.has_instances() && !place.behind) return {};
  if (result.exclusion) return {words_for(*result.exclusion).label, Cell::Style::kMuted};
  Cell cell = time_cell(result, place.behind ? std::optional(place.seconds) : std::nullopt);
  if (lacks_a_margin(place)) cell.text += "†";
  return cell;
}

// The kernel counts resident pages in batches, so less than this is mostly noise.
constexpr std::uint64_t kLeastMemory = 1 << 20;

std::string memory_text(const Result& result) {
  const auto bytes = static_cast<std::uint64_t>(result.timing->call_memory);
  return bytes >= kLeastMemory ? readable_bytes(bytes)
         : result.planned->is_command || result.benchmark->task == Task::kEnumerate ? ""
                                                                                    : "under 1 MB";
}

Table leaderboard_table(const Grid& grid, std::span<const Place> shown, bool with_methods) {
  const double longest = std::ranges::max_element(shown, {}, &Place::seconds)->seconds;
  Table table{{{"Solver"},
               {"Time", Align::kRight},
               {""},
               {"", Align::kRight},
               {grid.has_instances() ? "Solved" : "Largest N", Align::kRight},
               {"Growth", Align::kRight},
               {"Start-up", Align::kRight},
               {"Memory", Align::kRight},
               {"Instructions", Align::kRight}}};
  std::set<std::string> counters;
  for (const Place& each : shown) counters.merge(counter_names({each.result, 1}));
  for (const std::string& name : counters) table.columns.push_back({name, Align::kRight});
  table.columns.push_back({"Method"});
  const bool shows_memory = std::ranges::any_of(shown, [](const Place& each) {
    return each.behind && each.result->timing->call_memory >= kLeastMemory;
  });
  for (const Place& each : shown) {
    const Series& series = grid.series[each.series];
    const auto& start_up = each.result->start_up_ns;
    table.rows.push_back(
        {{title_of(*series.planned)},
         shared_time_cell(each, grid),
         {.bar = each.behind && shown.size() > 1 ? each.seconds / longest : 0},
         versus_cell(each, grid),
         {reach_text(series, grid)},
         {series.growth && series.error == nullptr ? describe(*series.growth) : ""},
         {start_up ? readable_time(*start_up * 1e-9) : ""},
         {shows_memory && each.behind ? memory_text(*each.result) : ""},
         {each.result->instructions() && !grid.has_instances()
              ? grouped(*each.result->instructions())
              : ""}});
    for (const std::string& name : counters)
      table.rows.back().push_back(counter_cell(*each.result, name));
    table.rows.back().push_back({with_methods ? method_of(*each.result->solver) : ""});
  }
  drop_empty_columns(table);
  table.reflows = true;
  return table;
}

}  // namespace

std::string verdict_of(const Place& place, const Grid& grid) {
  if (!place.behind || grid.series.size() == 1) return "";
  // A time that says little about a method does not win.
  if (place.behind->relation == Relation::kFaster)
    return is_fair(grid.leaderboard) ? "fastest" : "";
  if (place.leads()) return word_for_no_winner(place.behind->relation);
  return "slower";
}

void add_leaderboard(Document& document, const Grid& grid, bool is_brief) {
  constexpr std::size_t kMaxBriefRows = 12;
  const std::size_t all = grid.leaderboard.size();
  const auto shown =
      std::span(grid.leaderboard).first(is_brief ? std::min(all, kMaxBriefRows) : all);
  document.add(Heading{
      2, grid.benchmark->name +
             (grid.has_instances() ? ": all boards together"
                                   : ": one call at " + describe_board(*grid.shared_row->board))});
  document.add(leaderboard_table(grid, shown, !is_brief));
  if (shown.size() < all)
    document.add(Paragraph{fmt::format("The reports list {} more.", all - shown.size())});
  std::vector<std::string> notes;
  for (const Caveat caveat : {Caveat::kMostlyStartUp, Caveat::kTinyBoard}) {
    if (std::ranges::any_of(
            shown, [&](const Place& each) { return each.behind && each.result->caveat == caveat; }))
      notes.push_back(legend_of(caveat));
  }
  if (std::ranges::any_of(shown,
                          [](const Place& each) { return each.behind && !each.behind->interval; }))
    notes.emplace_back("† too few samples for a margin");
  for (const Place& each : shown) {
    if (const Case& planned = *each.result->planned;
        each.behind && planned.is_randomised && each.result->seeds_tried == 0)
      notes.push_back(fmt::format("The time of {} is that of seed {} alone.", title_of(planned),
                                  planned.problem.seed));
  }
  if (!notes.empty()) document.add(Paragraph{join(notes, "   "), true});
}

}  // namespace qb

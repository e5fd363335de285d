#include <fmt/format.h>

#include <functional>
#include <set>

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
  return {speed_text(place.behind->value) + " " + margin_of(*place.behind)};
}

std::string reach_text(const Series& series, const Grid& grid) {
  if (grid.has_instances()) return fmt::format("{}/{}", series.solved, grid.rows.size());
  return series.largest != nullptr && series.error == nullptr
             ? grouped(series.largest->planned->problem.n)
             : "";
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
                                                                                    : "<1 MB";
}

std::string reach_title(const Grid& grid) {
  if (grid.has_instances()) return "Boards solved";
  const Settings& settings = grid.benchmark->settings;
  return settings.slow ? "Largest N, stopping past " + readable_limit(*settings.slow)
                       : "Largest N within " + readable_limit(settings.timeout);
}

// More would crowd out the times. The full tables have them all.
std::set<std::string> counters_to_show(std::span<const Place> shown) {
  constexpr std::size_t kMostColumns = 4;
  std::set<std::string> names;
  for (const Place& each : shown) names.merge(counter_names({each.result, 1}));
  return names.size() > kMostColumns ? std::set<std::string>() : names;
}

Table leaderboard_table(const Grid& grid, std::span<const Place> shown) {
  Table table{.rows = std::vector<std::vector<Cell>>(shown.size()), .reflows = true};
  const auto add = [&](const std::string& title, const std::function<Cell(const Place&)>& cell_of) {
    table.columns.push_back({title, table.columns.empty() ? Align::kLeft : Align::kRight});
    for (std::size_t row = 0; row < shown.size(); ++row)
      table.rows[row].push_back(cell_of(shown[row]));
  };
  const auto series = [&](const Place& each) -> const Series& { return grid.series[each.series]; };
  add("Solver", [&](const Place& each) { return Cell{title_of(*series(each).planned)}; });
  add(grid.has_instances() ? "Time for all boards"
                           : "Time at " + describe_board(*grid.shared_row->board),
      [&](const Place& each) { return shared_time_cell(each, grid); });
  add("Against the leader", [&](const Place& each) { return versus_cell(each, grid); });
  if (grid.has_instances() || std::ranges::any_of(shown, [&](const Place& each) {
        return series(each).largest != nullptr && series(each).error == nullptr &&
               series(each).largest != each.result;
      }))
    add(reach_title(grid), [&](const Place& each) { return Cell{reach_text(series(each), grid)}; });
  if (ranks_growth(grid))
    add("Growth", [&](const Place& each) {
      return Cell{series(each).growth && series(each).error == nullptr
                      ? describe(*series(each).growth)
                      : ""};
    });
  add("Start-up", [](const Place& each) {
    return Cell{each.result->start_up_ns ? readable_time(*each.result->start_up_ns * 1e-9) : ""};
  });
  if (std::ranges::any_of(shown, [](const Place& each) {
        return each.behind && each.result->timing->call_memory >= kLeastMemory;
      }))
    add("Memory",
        [](const Place& each) { return Cell{each.behind ? memory_text(*each.result) : ""}; });
  if (!grid.has_instances())
    add("Instructions", [](const Place& each) {
      return Cell{each.result->instructions() ? grouped(*each.result->instructions()) : ""};
    });
  for (const std::string& name : counters_to_show(shown))
    add(name, [&](const Place& each) { return counter_cell(*each.result, name); });
  drop_empty_columns(table);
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
  Table table = leaderboard_table(grid, shown);
  std::vector<std::string> notes{legend_of(table)};
  document.add(std::move(table));
  if (shown.size() < all)
    notes.push_back(
        fmt::format("The full report has another {}.", plural(all - shown.size(), "solver")));
  for (const Place& each : shown) {
    if (const Case& planned = *each.result->planned;
        each.behind && planned.is_randomised && each.result->seeds_tried == 0)
      notes.push_back(fmt::format("The time of {} is that of seed {} alone.", title_of(planned),
                                  planned.problem.seed));
  }
  std::erase(notes, "");
  if (!notes.empty()) document.add(Paragraph{join(notes, " "), true});
}

}  // namespace qb

// Where each solver's instructions go.
#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

double share_of(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

Table cost_table(const std::vector<Cost>& costs, const Cost& total, const char* title,
                 bool is_brief) {
  Table table{.columns = {{title},
                          {"Instructions", Align::kRight},
                          {"Branch misses", Align::kRight},
                          {title == std::string("Line") ? "Source" : "Library"}},
              .reflows = true};
  for (const Cost& each : costs | std::views::take(is_brief ? 5 : 12)) {
    if (share_of(each.instructions, total.instructions) < 0.0005) break;
    table.rows.push_back(
        {{shortened(each.place, 70)},
         {fmt::format("{:.1f}%", 100 * share_of(each.instructions, total.instructions))},
         {fmt::format("{:.1f}%", 100 * share_of(each.branch_misses, total.branch_misses))},
         {each.text}});
  }
  drop_empty_columns(table);
  return table;
}

// The few lines that a library has are no guide to a plugin without any.
bool has_useful_lines(const Profile& profile) {
  return !profile.lines.empty() &&
         share_of(profile.lines[0].instructions, profile.total.instructions) > 0.005;
}

void add_profile(Document& document, const Result& result, bool is_brief) {
  const Profile& profile = *result.outcome->profile;
  if (!profile.problem.empty())
    return document.add(Paragraph{
        fmt::format("{} has no profile: {}.", result.planned->label, profile.problem), true});
  document.add(Heading{3, fmt::format("The profile of {} at {}", result.planned->label,
                                      describe_board(*result.planned))});
  const bool has_lines = has_useful_lines(profile);
  document.add(cost_table(has_lines ? profile.lines : profile.functions, profile.total,
                          has_lines ? "Line" : "Function", is_brief));
  document.add(Paragraph{
      fmt::format("These are shares of {} and {} simulated branch misses.{} KCachegrind opens {}.",
                  plural(profile.total.instructions, "instruction"),
                  grouped(profile.total.branch_misses),
                  has_lines ? "" : " To see lines, build it with -gdwarf-4.", profile.file),
      true});
}

// They are taken for versions of one solver if one has the other's hottest own function.
bool are_versions(const Profile& first, const Profile& second) {
  const auto shares_one = [](const Profile& one, const Profile& other) {
    const auto hottest = std::ranges::find(one.functions, "", &Cost::text);
    return hottest != one.functions.end() &&
           std::ranges::count(other.functions, hottest->place, &Cost::place) != 0;
  };
  return shares_one(first, second) || shares_one(second, first);
}

void add_changes(Document& document, const Result& before, const Result& after) {
  std::map<std::string, std::pair<std::uint64_t, std::uint64_t>> counts;
  for (const Cost& each : before.outcome->profile->functions)
    counts[each.place].first += each.instructions;
  for (const Cost& each : after.outcome->profile->functions)
    counts[each.place].second += each.instructions;
  std::vector<std::pair<std::string, std::pair<std::uint64_t, std::uint64_t>>> functions(
      counts.begin(), counts.end());
  const auto change_of = [](const auto& each) {
    return std::max(each.second.first, each.second.second) -
           std::min(each.second.first, each.second.second);
  };
  std::ranges::stable_sort(functions, std::greater(), change_of);
  Table table{.columns = {{"Function"},
                          {before.planned->label, Align::kRight},
                          {after.planned->label, Align::kRight},
                          {"Change", Align::kRight}},
              .reflows = true};
  for (const auto& each : functions | std::views::take(5)) {
    const auto [old_count, new_count] = each.second;
    if (share_of(change_of(each), before.outcome->profile->total.instructions) < 0.001) break;
    table.rows.push_back({{shortened(each.first, 70)},
                          {grouped(old_count)},
                          {grouped(new_count)},
                          {(new_count > old_count ? "+" : "-") + grouped(change_of(each))}});
  }
  document.add(Heading{3, fmt::format("The instructions that changed from {} to {}",
                                      before.planned->label, after.planned->label)});
  if (table.rows.empty())
    return document.add(Paragraph{"No function changed by 0.1% of the whole."});
  document.add(std::move(table));
}

}  // namespace

void add_hottest_line(Document& document, const Findings& findings) {
  const Result* chosen = nullptr;  // the user's own solver before a built-in one
  for (const Result& result : findings.results) {
    if (result.outcome == nullptr || !result.outcome->profile ||
        result.outcome->profile->functions.empty())
      continue;
    if (chosen == nullptr || !build_of(*result.solver).empty()) chosen = &result;
  }
  if (chosen == nullptr) return;
  const Profile& profile = *chosen->outcome->profile;
  const bool has_lines = has_useful_lines(profile);
  const Cost& hottest = (has_lines ? profile.lines : profile.functions).front();
  document.add(Lead{fmt::format("The hottest {} of {} is {}, with {:.0f}% of its instructions{}",
                                has_lines ? "line" : "function", chosen->planned->label,
                                shortened(hottest.place, 70),
                                100 * share_of(hottest.instructions, profile.total.instructions),
                                has_lines && !hottest.text.empty() ? ": " + hottest.text : ".")});
}

void add_profiles(Document& document, const Grid& grid, bool is_brief) {
  std::vector<std::pair<const GridRow*, const Result*>> found;
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    for (const GridRow& row : grid.rows) {
      for (const Result* result : row.cells[series].pool->members) {
        if (result->outcome == nullptr || !result->outcome->profile) continue;
        add_profile(document, *result, is_brief);
        if (!result->outcome->profile->functions.empty()) found.emplace_back(&row, result);
      }
    }
  }
  for (const auto& [row, result] : found | std::views::drop(1)) {
    const auto [first_row, first] = found.front();
    if (row == first_row && are_versions(*first->outcome->profile, *result->outcome->profile))
      add_changes(document, *first, *result);
  }
}

}  // namespace qb

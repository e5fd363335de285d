// Splits a program's gap to the leader into its start-up, a constant factor and growth.

#include <fmt/format.h>

#include <set>

#include "analysis/gap.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

std::string on_the_search(const Gap& gap, const std::string& leader) {
  const std::string board = describe_board(*gap.board);
  if (gap.ratio.relation >= Relation::kTied)
    return fmt::format("its search at {} cannot be told from that of {}", board, leader);
  return fmt::format("its search at {} is {}", board,
                     comparison_text(gap.ratio, "that of " + leader));
}

std::string on_the_change(const Estimate& change) {
  if (change.interval->low > 1)
    return fmt::format("it falls behind by another {}× with each N {}",
                       rounded_factor(change.value), margin_in_brackets(change));
  if (change.interval->high < 1)
    return fmt::format("it gains {}× with each N {}", rounded_factor(1 / change.value),
                       margin_in_brackets(change.inverse()));
  return fmt::format("its gap shows no change with N {}", margin_in_brackets(change));
}

std::string on_a_gap(const Grid& grid, const Place& place) {
  const Place& leader = grid.leaderboard.front();
  std::vector<std::string> parts;
  if (const auto start_up = place.result->start_up_ns)
    parts.push_back("its start-up takes " + readable_time(*start_up * 1e-9));
  if (const std::optional<Gap> gap = gap_between(grid, place.series, leader.series)) {
    parts.push_back(on_the_search(*gap, title_of(*leader.result->planned)));
    if (gap->change) parts.push_back(on_the_change(*gap->change));
  }
  return parts.empty() ? "" : title_of(*place.result->planned) + ": " + join(parts, "; ") + ".";
}

}  // namespace

std::vector<std::string> gaps_of(const Grid& grid) {
  std::vector<std::string> lines;
  if (grid.has_instances() || grid.benchmark->baseline.empty() ||
      grid.benchmark->settings.max_ratio)
    return lines;
  std::set<std::string> files;
  for (const Place& place : grid.leaderboard) {
    const std::optional<SourceInfo>& source = place.result->solver->source;
    // Of several builds of one file, the best speaks for all.
    if (!source || !place.result->planned->is_command || !place.behind ||
        !files.insert(source->file).second || place.leads())
      continue;
    if (std::string line = on_a_gap(grid, place); !line.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

void add_gaps(Document& document, const Grid& grid, std::size_t most) {
  std::vector<std::string> lines = gaps_of(grid);
  lines.resize(std::min(lines.size(), most));
  if (!lines.empty()) document.add(Bullets{std::move(lines)});
}

}  // namespace qb

// Why a source file is as slow as it is, and what its author could try next.
#include <fmt/format.h>

#include <array>
#include <ranges>
#include <set>

#include "analysis/gap.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

std::string on_start_up(const Result& result) {
  if (!result.start_up_ns) return "";
  if (result.caveat == Caveat::kMostlyStartUp)
    return fmt::format(" At {}, its time is mostly start-up.", describe_board(*result.planned));
  return fmt::format(" Start-up takes {} of its {} at {}.",
                     readable_time(*result.start_up_ns * 1e-9), readable_time(result.seconds()),
                     describe_board(*result.planned));
}

std::string on_the_gap(const Grid& grid, const Place& place) {
  const Place& leader = grid.leaderboard.front();
  if (place.leads()) return "";
  const std::string name = title_of(*leader.result->planned);
  const std::optional<Gap> gap = gap_between(grid, place.series, leader.series);
  if (!gap)
    return fmt::format(
        " Its search cannot be compared with that of {}, since on every board that both finished, "
        "one of the times says too little.",
        name);
  if (gap->ratio.relation >= Relation::kTied)
    return fmt::format(" The data cannot tell its search alone from that of {} at {}.", name,
                       describe_board(*gap->board));
  const bool is_longer = gap->ratio.value >= 1;
  std::string text = fmt::format(
      " Its search alone is {} at {}.",
      times_text(is_longer ? Estimate{gap->ratio.value, gap->ratio.interval} : gap->ratio.inverse(),
                 (is_longer ? "as slow as that of " : "as fast as that of ") + name),
      describe_board(*gap->board));
  if (grid.rows.size() == 1) return text;
  if (gap->trend == Gap::Trend::kConstant)
    return text + " As far as the data shows, that factor is constant.";
  if (gap->trend == Gap::Trend::kUnclear)
    return text + " The data cannot tell whether that factor changes with N.";
  return text + fmt::format(" With each N, it {} {:.1f}×.",
                            gap->change > 1 ? "falls behind by another" : "gains",
                            std::max(gap->change, 1 / gap->change));
}

std::string on_growth(const std::optional<Growth>& growth, Steepness steepness) {
  if (!growth) return " The data cannot tell how its time grows.";
  return fmt::format(" Its time grows {}, {}.", describe(*growth),
                     std::array{"and the data cannot tell which built-in method that resembles",
                                "like the row-by-row backtracking of column-array and bitmask",
                                "faster than any built-in method's",
                                "more slowly than row-by-row backtracking, as color-join's does"}
                         .at(static_cast<std::size_t>(steepness)));
}

std::string on_the_next_idea(const Result& largest, Steepness steepness, const Plan& plan) {
  const SolverRecord& solver = *largest.solver;
  if (steepness == Steepness::kSteeper || solver.next_idea == kPruning)
    return " Next, see that it tests each queen as soon as it is placed, as column-array does.";
  // One that finds a small board at once, or reaches a large one, does not seem to search.
  constexpr std::uint32_t kBeyondBacktracking = 100;
  if (largest.benchmark->task == Task::kFind &&
      (!largest.is_fair() || largest.planned->problem.n > kBeyondBacktracking))
    return "";
  const auto idea = std::ranges::find(all_ideas(), solver.next_idea, &Idea::name);
  // A gentler growth comes from an idea that the signs in its source did not show.
  if (idea == all_ideas().end() || steepness == Steepness::kGentler) return "";
  std::vector<std::string> gains;
  for (const IdeaWorth& each : plan.worths) {
    if (each.idea == idea->name)
      gains.push_back(times_text(median_of(each.speed_ups), "as fast as " + each.without));
  }
  return fmt::format(" Next, if it does not yet, {}.", idea->advice) +
         (gains.empty() ? ""
                        : fmt::format(" On this machine at N = {}, that makes {} {}.", idea->n,
                                      idea->with, list_of(gains)));
}

}  // namespace

std::vector<std::string> advice_of(const Grid& grid, const Plan& plan) {
  std::vector<std::string> paragraphs;
  if (grid.has_instances() || !plan.roster.empty() || grid.benchmark->settings.max_ratio)
    return paragraphs;
  std::set<std::string> files;
  for (const Place& place : grid.leaderboard) {
    const Series& series = grid.series[place.series];
    const SolverRecord& solver = *place.result->solver;
    // Of several builds of one file, the best speaks for all.
    if (!solver.source || series.error != nullptr || series.largest == nullptr ||
        !solver.stored.empty() || !files.insert(solver.source->file).second)
      continue;
    const Steepness steepness = series.growth && grid.benchmark->task != Task::kFind
                                    ? steepness_of(*series.growth)
                                    : Steepness::kUnclear;
    paragraphs.push_back(title_of(*series.planned) + ":" +
                         on_start_up(place.behind ? *place.result : *series.largest) +
                         on_the_gap(grid, place) +
                         (grid.rows.size() == 1 ? " One size cannot show its growth."
                                                : on_growth(series.growth, steepness)) +
                         on_the_next_idea(*series.largest, steepness, plan));
  }
  return paragraphs;
}

void add_advice(Document& document, const Grid& grid, const Plan& plan, std::size_t most) {
  const std::vector<std::string> paragraphs = advice_of(grid, plan);
  if (paragraphs.empty()) return;
  document.add(Heading{3, "Why, and what next"});
  for (const std::string& each : paragraphs | std::views::take(most))
    document.add(Paragraph{each, true});
  if (paragraphs.size() > most)
    document.add(Paragraph{fmt::format("The reports advise {} more.", paragraphs.size() - most)});
}

}  // namespace qb

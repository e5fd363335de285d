#include "report/wording.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {

std::string title_of(const Case& each) {
  const std::uint32_t threads = each.problem.threads;
  return threads == 1 ? each.label : fmt::format("{} ({})", each.label, plural(threads, "thread"));
}

std::vector<std::string> titles_of(std::span<const Place> places) {
  return names_in(places, [](const Place& each) { return title_of(*each.result->planned); });
}

std::string describe(const Result& pool) {
  if (pool.members.size() < 2) return describe(*pool.benchmark, *pool.planned);
  Case any_seed = *pool.planned;
  any_seed.problem.seed = 1;
  return describe(*pool.benchmark, any_seed) + ", " + plural(pool.members.size(), "seed");
}

std::string state_of(const Result& result) {
  if (result.outcome == nullptr) return "not run";
  if (result.solver->does_not_build && result.has(Status::kCrashed)) return "does not build";
  return result.contradicted_by != nullptr ? "contradiction" : name_of(result.outcome->status);
}

std::string explanation(const Result& result) {
  const Result* other = result.contradicted_by;
  if (other == nullptr) return explanation(*result.outcome);
  return fmt::format("answered {}, but {} answered {}", name_of(result.outcome->answer),
                     other->planned->label, name_of(other->outcome->answer));
}

std::string failure_kind(const Result& result) {
  if (result.fault == Fault::kStatus) return state_of(result);
  if (result.fault == Fault::kFailedSeed)
    return name_of(result.failed_seeds.front().failure.status);
  return result.fault == Fault::kContradiction ? "contradiction" : "gate";
}

std::string undecided_advice(const Result& result) {
  if (result.skipped_the_search() || result.baseline->skipped_the_search())
    return "the gate cannot tell, since one of the two does not search; make it search in every "
           "call";
  if (std::ranges::any_of(std::array{&result, result.baseline}, [](const Result* each) {
        return each->planned->is_randomised && !each->planned->draws_seeds;
      }))
    return "the gate cannot tell; list more seeds, or none, so that each round draws a new one";
  return "the gate cannot tell; --metric instructions, a longer --min-time or a quieter machine "
         "would decide it";
}

std::string failure_message(const Result& result) {
  if (result.fault == Fault::kStatus || result.fault == Fault::kFailedSeed ||
      result.contradicted_by != nullptr)
    return explanation(result);
  if (result.fault == Fault::kContradiction)
    return "found a valid board where the answers file says that there is none; correct that file";
  if (!result.has(Status::kOk))
    return fmt::format("{} under a gate: {}", state_of(result), explanation(result));
  if (result.verdict == Gate::Verdict::kCannotTell) return undecided_advice(result);
  if (result.verdict != Gate::Verdict::kSurelySlower)
    return "too few samples for a verdict; continue with --resume";
  const double limit = *result.benchmark->settings.max_ratio;
  if (!result.ratio || result.instruction_ratio.value_or(result.ratio->value) <= limit)
    return fmt::format("over all seeds, it surely takes more than {:g} times as long as {}", limit,
                       result.benchmark->baseline);
  if (const auto ratio = result.instruction_ratio)
    return fmt::format("runs {} times the instructions of {}, more than max_ratio {:g}",
                       beside_limit(*ratio, limit), result.benchmark->baseline, limit);
  return fmt::format("takes {} times as long as {}{}, surely more than max_ratio {:g}",
                     beside_limit(result.ratio->value, limit), result.benchmark->baseline,
                     exclusion_note(*result.baseline), limit);
}

ExclusionWords words_for(Exclusion exclusion) {
  constexpr auto kWords = std::to_array<ExclusionWords>({
      {"unverified", "there is no reference for its answer"},
      {"fixed N", "it takes only one of the sizes"},
      {"looked up", "it is quicker than any search", "The answers are probably looked up."},
      {"remembered", "far quicker after its first call",
       "A solver must not keep state between calls."},
      {"stored", "its source holds the answer"},
  });
  return kWords.at(static_cast<std::size_t>(exclusion));
}

std::string exclusion_note(const Result& result) {
  return result.exclusion ? fmt::format(" ({})", words_for(*result.exclusion).label) : "";
}

std::string describe(std::span<const StoredAnswer> stored) {
  std::map<std::pair<std::string, std::uint32_t>, std::vector<std::uint64_t>> sizes;
  for (const StoredAnswer& each : stored) sizes[{each.file, each.line}].push_back(each.n);
  return some_of(names_in(sizes, [](const auto& each) {
    return fmt::format("{}:{} holds the answer for N = {}", each.first.first, each.first.second,
                       ranges(each.second));
  }));
}

std::string time_notes(const Result& result) {
  std::string notes = exclusion_note(result);
  if (result.timing && result.solver->is_unoptimised) notes += " (unoptimised)";
  if (result.seeds_succeeded < result.seeds_tried && result.seeds_tried > 1 &&
      !result.is_left_out() && !result.has_error())
    notes += fmt::format(" ({}/{} seeds)", result.seeds_succeeded, result.seeds_tried);
  return notes;
}

std::string build_of(const SolverRecord& solver) {
  const std::string& compiler = solver.source ? solver.source->compiler : solver.plugin_compiler;
  return compiler + (solver.is_unoptimised ? ", unoptimised" : "");
}

std::string mark_of(Caveat caveat) {
  return std::array{"", "‡", "°"}.at(static_cast<std::size_t>(caveat));
}

std::string describe(const Growth& growth) {
  const Estimate& rate = growth.rate;
  if (growth.model == Growth::Model::kExponential)
    return fmt::format("{:.1f}× per N {}", rate.value, margin_of(rate));
  return fmt::format("as N^{:.1f} ±{:.2f}", rate.value, rate.interval->high - rate.value);
}

std::string describe(const Machine& machine) {
  return fmt::format("{} with {} on {}", machine.cpu, plural(machine.cores, "core"),
                     machine.system);
}

std::string word_for_no_winner(Relation relation) {
  return std::array{"", "", "tied", "unclear"}.at(static_cast<std::size_t>(relation));
}

std::string list_of(const std::vector<std::string>& names, std::size_t most) {
  if (names.size() < 2) return join(names, "");
  const std::size_t listed = names.size() > most ? most - 1 : names.size() - 1;
  return join({names.data(), names.data() + listed}, ", ") + " and " +
         (names.size() > most ? fmt::format("{} more", names.size() - listed) : names.back());
}

std::string interval_text(const Interval& interval, NumberWriter write) {
  if (std::isinf(interval.high)) return interval.low > 0 ? "over " + write(interval.low) : "any";
  return interval.low > 0 ? write(interval.low) + "–" + write(interval.high)
                          : "under " + write(interval.high);
}

std::string margin_of(const Estimate& estimate, NumberWriter write) {
  // A wider interval is too lopsided for one figure.
  constexpr double kWidestMargin = 0.4;
  const auto error = estimate.relative_error();
  if (!error) return "†";
  if (*error > kWidestMargin) return "(" + interval_text(*estimate.interval, write) + ")";
  return fmt::format("±{:.{}f}%", *error * 100, *error < 0.00995 ? 1 : 0);
}

std::string margin_in_brackets(const Estimate& estimate) {
  const std::string margin =
      estimate.interval ? margin_of(estimate) : "too few samples for a margin";
  return margin.starts_with('(') ? margin : "(" + margin + ")";
}

std::string speed_text(double time_ratio) {
  return rounded_factor(std::max(time_ratio, 1 / time_ratio)) +
         (time_ratio < 1 ? "× faster" : "× slower");
}

Estimate as_a_factor(const Estimate& ratio) { return ratio.value < 1 ? ratio.inverse() : ratio; }

std::string comparison_text(const Estimate& time_ratio, const std::string& other) {
  return fmt::format("{}{} than {} {}", time_ratio.interval ? "" : "about ",
                     speed_text(time_ratio.value), other,
                     margin_in_brackets(as_a_factor(time_ratio)));
}

std::string rounded_factor(double factor) {
  if (factor >= 99.5 || factor < 0.9) return three_digits(factor);
  return fmt::format("{:.{}f}", factor,
                     factor < 1.015  ? 3
                     : factor < 1.5  ? 2
                     : factor < 9.95 ? 1
                                     : 0);
}

}  // namespace qb

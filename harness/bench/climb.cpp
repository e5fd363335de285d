#include "bench/climb.hpp"

#include <fmt/format.h>

#include "analysis/results.hpp"

namespace qb {

void Climb::note(Group group, const std::vector<CaseRecord>& records) {
  for (std::size_t index = group.first; index < group.end; ++index)
    note_status(plan_.cases[index], records[index].outcome->status);
  note_times(group, records);
}

std::optional<std::string> Climb::reason_to_skip(const Case& each) const {
  const auto found = reasons_.find(series_of(each));
  return found != reasons_.end() ? std::optional(found->second) : std::nullopt;
}

void Climb::stop(const Case& each, const char* why) {
  reasons_.emplace(series_of(each), fmt::format("it {} at N = {}", why, each.problem.n));
}

// Counting only gets harder with N. A search for one board may be lucky on a larger one, so it
// stops only where `slow` asks for that.
void Climb::note_status(const Case& each, Status status) {
  const bool has_slow = plan_.benchmarks[each.benchmark].settings.slow.has_value();
  const auto is_at_most = [&](std::uint32_t n) {
    return each.instance.empty() && each.problem.n <= n;
  };
  if (is_error(status) || is_limit(status)) failed_.insert(series_of(each));
  // A program that hangs even on the trivial board is not waited for twice more.
  if (is_at_most(1) && is_limit(status) && solvers_.at(each.solver).info.never_answered)
    stop(each, "hit a limit");
  // A failure on a small board says little about the others, which are quick to try. In
  // particular, a search may run on for ever where there is no solution.
  if (is_at_most(stops_at_a_failure_ && !is_limit(status) ? kMaxEasyN : 3)) return;
  if (is_limit(status) && is_at_most(kMaxEasyN) && !hung_.insert(series_of(each)).second)
    stop(each, "hit a limit");
  if (stops_at_a_failure_ &&
      (is_error(status) || is_limit(status) || status == Status::kUnreadable))
    stop(each, "failed");
  if (!each.instance.empty() || (each.problem.task == Task::kFind && !has_slow)) return;
  if (is_limit(status)) stop(each, "hit a limit");
  if (has_slow && is_error(status)) stop(each, "failed");
}

void Climb::note_times(Group group, const std::vector<CaseRecord>& records) {
  const Settings& settings = plan_.benchmarks[plan_.cases[group.first].benchmark].settings;
  if (!settings.slow || !plan_.cases[group.first].instance.empty()) return;
  std::map<std::size_t, double> slow_cases;  // with their seconds
  bool is_too_small = false;  // for some solver's time to say anything about its method
  for (std::size_t index = group.first; index < group.end; ++index) {
    const Case& each = plan_.cases[index];
    if (records[index].samples.empty()) continue;
    const double median_ns = median_of(values_of(records[index].samples, &Sample::wall_ns)).value;
    // Where no board shows the start-up, it may be as long as the quickest call.
    StartUp& start_up =
        start_ups_
            .try_emplace(series_of(each),
                         solvers_.at(each.solver).info.start_up_ns.value_or(median_ns))
            .first->second;
    start_up.add(each, median_ns);
    if (shows_start_up(each) ||
        (each.is_command && is_mostly_start_up(median_ns, *start_up.ns()))) {
      is_too_small = true;
      continue;
    }
    is_too_small |= !each.is_command && each.problem.n <= kMaxTinyN;
    if ((median_ns - *start_up.ns()) * 1e-9 > *settings.slow) slow_cases[index] = median_ns * 1e-9;
  }
  // To meet the others on a board that decides something, a slow solver goes on while it can.
  constexpr double kUsualGrowth = 6;
  for (const auto& [index, seconds] : slow_cases) {
    if (!settings.focus || !is_too_small || seconds * kUsualGrowth > settings.timeout)
      stop(plan_.cases[index], "got slow");
  }
}

}  // namespace qb

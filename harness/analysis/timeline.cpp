#include "analysis/timeline.hpp"

#include "analysis/pools.hpp"

namespace qb {
namespace {

bool is_a_change(const Change& change) {
  using enum Change::Verdict;
  return change.verdict != kSame && change.verdict != kCannotTell && change.verdict != kUntimed;
}

}  // namespace

Timeline::Timeline(std::span<const Run> all, Thresholds thresholds) : runs(all) {
  std::map<std::string, std::size_t> positions;
  // By the case of the later run, and by the earlier run.
  std::map<std::pair<const Case*, std::size_t>, const Change*> changes;
  results_.reserve(runs.size());
  pools_.reserve(runs.size());
  for (std::size_t run = 0; run < runs.size(); ++run) {
    results_.push_back(results_of(runs[run]));
    for (const Result& result :
         pools_.emplace_back(pools_of(runs[run].header.plan, results_.back()))) {
      if (result.outcome == nullptr || result.is_left_out()) continue;
      const auto [position, is_new] =
          positions.try_emplace(identity_of(runs[run].header.plan, result), cases.size());
      if (is_new) {
        cases.push_back({{run, &result}});
        continue;
      }
      std::vector<Moment>& moments = cases[position->second];
      // A run that has only times must not hide a step in the instructions.
      const auto counted = std::find_if(moments.rbegin(), moments.rend(), [](const Moment& each) {
        return each.result->instructions() || !each.result->is_solved();
      });
      const std::size_t earlier =
          (result.instructions() && counted != moments.rend() && counted->result->is_solved()
               ? *counted
               : moments.back())
              .run;
      const auto [comparison, is_first] =
          comparisons_.try_emplace({earlier, run}, runs[earlier], runs[run], thresholds);
      for (const Change& change :
           is_first ? std::span(comparison->second.changes) : std::span<Change>()) {
        if (change.after != nullptr && is_a_change(change))
          changes[{change.after->planned, earlier}] = &change;
      }
      moments.push_back({run, &result, changes[{result.planned, earlier}]});
    }
  }
  std::erase_if(cases, [](const auto& moments) { return moments.size() < 2; });
}

}  // namespace qb

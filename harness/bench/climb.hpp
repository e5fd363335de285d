// Decides when a solver has had enough, so that its larger sizes are skipped.
#pragma once

#include <set>
#include <tuple>

#include "analysis/start_up.hpp"
#include "exec/registry.hpp"

namespace qb {

class Climb {
 public:
  Climb(const Plan& plan, const Registry& solvers, bool stops_at_a_failure)
      : plan_(plan), solvers_(solvers), stops_at_a_failure_(stops_at_a_failure) {}

  // Takes the records of the whole plan, in which the cases of this group have just ended.
  void note(Group group, const std::vector<CaseRecord>& records);

  std::optional<std::string> reason_to_skip(const Case& each) const;
  bool has_failed(const Case& each) const { return failed_.contains(series_of(each)); }

 private:
  using SeriesKey = std::tuple<std::size_t, std::string, std::uint32_t, std::uint64_t, bool>;

  static SeriesKey series_of(const Case& each) {
    return {each.benchmark, each.label, each.problem.threads, each.problem.seed,
            each.instance.empty()};
  }

  void stop(const Case& each, const char* why);
  void note_status(const Case& each, Status status);
  void note_times(Group group, const std::vector<CaseRecord>& records);

  const Plan& plan_;
  const Registry& solvers_;
  bool stops_at_a_failure_;
  std::map<SeriesKey, std::string> reasons_;
  std::set<SeriesKey> failed_;
  std::set<SeriesKey> hung_;  // on a board that any search does at once
  std::map<SeriesKey, StartUp> start_ups_;
};

}  // namespace qb

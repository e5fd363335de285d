#include "grade/absent.hpp"

#include <numeric>

#include "analysis/excerpt.hpp"
#include "model/json.hpp"
#include "util/files.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

constexpr const char* kAbsentKey = "absent";

// Cases that share a benchmark and a board must be neighbours.
void regroup(Run& run) {
  const std::vector<Case>& cases = run.header.plan.cases;
  std::map<std::pair<std::size_t, std::string>, std::size_t> firsts;
  std::vector<std::pair<std::size_t, std::size_t>> keys;
  keys.reserve(cases.size());
  for (const Case& each : cases)
    keys.emplace_back(
        each.benchmark,
        firsts.try_emplace({each.benchmark, describe_board(each)}, keys.size()).first->second);
  std::vector<std::size_t> order(cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return keys[index]; });
  keep_cases(run, order);
}

// A group whose sizes have changed is another group, or it would gain sizes that some never had.
std::string shape_of(const Plan& plan, std::size_t benchmark) {
  std::set<std::string> boards;
  for (const Case& each : plan.cases) {
    if (each.benchmark == benchmark) boards.insert(describe_board(each));
  }
  return json_text({plan.benchmarks.at(benchmark), boards});
}

}  // namespace

QB_JSON_MEMBERS(CaseRecord, samples, outcome, failed_seeds)

Roster students_of(const Plan& plan) {
  Roster roster = roster_of(plan);
  if (!roster.empty() || plan.name != "grade") return roster;
  // The first journals of classes have no roster.
  for (const SolverRecord& each : plan.solvers) {
    const SourceInfo source = each.source.value_or(SourceInfo());
    roster.push_back({each.name, fs::path(source.file).filename(), source.language});
  }
  return roster;
}

Roster with_absent(Roster present, const Roster& earlier) {
  for (const Student& student : earlier) {
    const auto now = std::ranges::find(present, student.name, &Student::name);
    if (now == present.end()) {
      present.emplace_back(student).is_absent = true;
    } else if (!now->not_graded.empty() && student.not_graded.empty()) {
      log_warning(fmt::format("{} keeps the earlier mark, since the new work cannot be graded: {}",
                              student.name, now->not_graded));
      *now = student;
      now->is_absent = true;
    }
  }
  std::ranges::stable_sort(present, {}, &Student::name);
  return present;
}

void attach_absent_results(const Run& earlier, Plan& plan) {
  std::set<std::string> absent;
  for (const Student& student : roster_of(plan)) {
    if (student.is_absent) absent.insert(student.name);
  }
  if (absent.empty()) return;
  Run kept = whole_class(earlier);
  Plan& own = kept.header.plan;
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < own.cases.size(); ++index) {
    if (absent.contains(own.cases[index].label)) indices.push_back(index);
  }
  keep_cases(kept, indices);
  std::erase_if(own.solvers, [&](const SolverRecord& each) { return !absent.contains(each.name); });
  plan.attachments[kAbsentKey] = json_text(
      {{"plan", Plan{.benchmarks = own.benchmarks, .cases = own.cases, .solvers = own.solvers}},
       {"records", kept.records}});
}

Run whole_class(const Run& run) try {
  Run whole = run;
  Plan& plan = whole.header.plan;
  const auto attached = plan.attachments.extract(kAbsentKey);
  if (!attached) return whole;
  const Json stored = parse_json(attached.mapped());
  auto absent = stored.at("plan").get<Plan>();
  for (Benchmark& each : absent.benchmarks) {
    const auto current = std::ranges::find(plan.benchmarks, each.name, &Benchmark::name);
    if (current != plan.benchmarks.end()) each.is_hidden = current->is_hidden;
  }
  std::map<std::string, std::size_t> by_shape;
  for (std::size_t index = 0; index < plan.benchmarks.size(); ++index)
    by_shape[shape_of(plan, index)] = index;
  std::map<std::size_t, std::size_t> places;  // of the absent students' benchmarks
  const std::size_t first = plan.cases.size();
  for (Case each : absent.cases) {
    if (each.baseline.value_or(0) >= absent.cases.size()) throw std::out_of_range("baseline");
    if (!places.contains(each.benchmark)) {
      const auto [place, is_new] =
          by_shape.try_emplace(shape_of(absent, each.benchmark), plan.benchmarks.size());
      if (is_new) plan.benchmarks.push_back(absent.benchmarks[each.benchmark]);
      places[each.benchmark] = place->second;
    }
    each.benchmark = places[each.benchmark];
    if (each.baseline) *each.baseline += first;
    whole.records.push_back(stored.at("records").at(plan.cases.size() - first).get<CaseRecord>());
    plan.cases.push_back(each);
  }
  plan.solvers.insert(plan.solvers.end(), absent.solvers.begin(), absent.solvers.end());
  regroup(whole);
  return whole;
} catch (const std::exception&) {
  throw UserError(
      "the absent students' results in the journal's header are damaged; grade the class again "
      "with --force");
}

}  // namespace qb

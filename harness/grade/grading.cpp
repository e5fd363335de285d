#include "grade/grading.hpp"

#include "bench/fingerprints.hpp"
#include "config/planner.hpp"
#include "util/checksum.hpp"

namespace qb {
namespace {

// The records of those students who need not run again.
std::map<std::string, const SolverRecord*> graded_in(const Run* earlier,
                                                     const std::vector<Status>& retry) {
  std::map<std::string, const SolverRecord*> graded;
  if (earlier == nullptr) return graded;
  const Plan& plan = earlier->header.plan;
  for (const SolverRecord& record : plan.solvers) graded[record.name] = &record;
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    const std::optional<Outcome>& outcome = earlier->records[index].outcome;
    if (!outcome || std::ranges::count(retry, outcome->status) != 0 || plan.cases[index].baseline)
      graded.erase(plan.cases[index].solver);
  }
  return graded;
}

// Unless the teacher names a task, each program is graded on its own.
std::vector<Lineup> by_task(const Lineup& whole) {
  std::vector<std::uint64_t> sizes;
  sizes.reserve(whole.benchmark.boards.size());
  for (const Case& board : whole.benchmark.boards) sizes.push_back(board.problem.n);
  std::map<Task, std::vector<Member>> members;
  for (const Member& each : whole.members)
    members[whole.benchmark.task.value_or(own_task(*each.solver))].push_back(each);
  std::vector<Lineup> lineups;
  lineups.reserve(members.size());
  for (const auto& [task, those] : members)
    lineups.push_back(with_task({whole.benchmark, those}, task, sizes));
  return lineups;
}

}  // namespace

Grading::Grading(Executor& executor, const Config& config, Roster roster)
    : solvers(executor, config), config_(config), roster_(std::move(roster)) {
  solvers.toolchains().sandbox();  // a machine that cannot confine is refused at once
  std::vector<SolverChoice> entrants;
  for (const SolverSpec& spec : config.entrants) {
    try {
      std::ranges::move(solvers.declare(spec), std::back_inserter(entrants));
    } catch (const MissingCompiler& missing) {
      missing_compilers.insert(missing.what());
      leave_ungraded(spec.name, missing.what());
    } catch (const MachineFault&) {
      throw;
    } catch (const UserError& refusal) {
      leave_ungraded(spec.name, refusal.what());
    }
  }
  lineups_ = line_up(config, entrants, solvers.registry());
}

void Grading::leave_ungraded(const std::string& name, const std::string& why) {
  std::ranges::find(roster_, name, &Student::name)->not_graded = why;
  for (Lineup& lineup : lineups_)
    std::erase_if(lineup.members, [&](const Member& each) { return each.label == name; });
}

void Grading::prepare(const Run* earlier, const std::vector<Status>& retry, std::size_t at_once) {
  const auto graded = graded_in(earlier, retry);
  const std::string conditions = checksum_of_conditions(lineups_, solvers);
  std::vector<Entrant> changed;
  for (const Entrant& entrant : entrants_of(lineups_)) {
    const std::string own = solvers.checksum_of_project(entrant.name);
    const std::string checksum = own.empty() ? "" : checksum_of(own + conditions);
    solvers.registry().at(entrant.name).info.submission_checksum = checksum;
    const auto record = graded.find(entrant.name);
    if (!checksum.empty() && record != graded.end() &&
        record->second->submission_checksum == checksum) {
      restore(solvers, *record->second);
    } else {
      changed.push_back(entrant);
    }
  }
  for (const auto& [name, why] : prepare_side_by_side(solvers, changed, at_once))
    leave_ungraded(name, why);
}

Plan Grading::plan(bool own_tasks) const {
  std::vector<Lineup> lineups =
      own_tasks && !lineups_.empty() ? by_task(lineups_.front()) : lineups_;
  // Students are not compared with a first one, so each can be graded without the others.
  for (Lineup& lineup : lineups) {
    if (!lineup.benchmark.settings.max_ratio) lineup.baseline.reset();
  }
  Plan plan = make_plan(config_, lineups);
  attach_roster(roster_, plan);
  if (lineups.size() > lineups_.size())
    plan.warnings.emplace_back(
        "Some programs count and others find one board, and each is graded on its own task. If "
        "the assignment asks for one, add --task.");
  return plan;
}

}  // namespace qb

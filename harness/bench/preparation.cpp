#include "bench/preparation.hpp"

#include "exec/process_executor.hpp"
#include "model/json.hpp"
#include "process/resources.hpp"
#include "process/side_by_side.hpp"
#include "source/commits.hpp"
#include "util/checksum.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

// A solver with the first benchmark that has it, whose limits apply while it is prepared.
struct Use {
  const Member* member = nullptr;
  const BenchmarkConfig* benchmark = nullptr;
  bool probes_for_a_table = false;
};

bool may_count_empty_boards(const BenchmarkConfig& benchmark) {
  return benchmark.task.value_or(Task::kCount) == Task::kCount &&
         (benchmark.boards.empty() || benchmark.boards.front().instance.empty());
}

std::vector<Use> uses_in(const Request& request, const std::vector<Lineup>& lineups) {
  std::vector<Use> uses;
  std::map<const Solver*, std::size_t> positions;
  for (const Lineup& lineup : lineups) {
    for (const Member& member : lineup.members) {
      const auto [position, is_new] = positions.try_emplace(member.solver, uses.size());
      if (is_new) uses.push_back({&member, &lineup.benchmark});
      uses[position->second].probes_for_a_table |=
          may_count_empty_boards(lineup.benchmark) &&
          (member.solver->source || request.probes_every_solver);
    }
  }
  return uses;
}

// A source is built in a folder of its own, but a command's build may write anywhere.
bool builds_anywhere(const Use& use) {
  const Solver& solver = *use.member->solver;
  return !solver.source && solver.program && !solver.program->build.empty();
}

void prepare_in_turn(const Request& request, std::vector<Use> uses, Solvers& solvers,
                     SolverFiles& files) {
  // The others' files are seen before such a build.
  std::ranges::stable_partition(uses, std::not_fn(builds_anywhere));
  for (const auto& [member, benchmark, probes_for_a_table] : uses) {
    const Solver& solver = *member->solver;
    if (request.purpose == Purpose::kTime)
      solvers.registry().at(solver.name).commit = commit_of(solver);
    solvers.prepare(*member, *benchmark, probes_for_a_table);
    files.observe(solver);
    if (solver.source && solver.program && request.purpose == Purpose::kTime)
      log_info(introduction(solver));
  }
  const std::vector<std::string> changed = files.refresh();
  if (!changed.empty() && std::ranges::any_of(uses, builds_anywhere))
    throw UserError(
        "another solver's build changed a file that a solver runs: {}; build into \"{{build}}\" "
        "and run from there",
        some_of(changed));
}

std::string checksum_of_assignment(const std::vector<Lineup>& lineups, const Solvers& solvers) {
  Json parts{this_machine().cpu, checksum_of_file(worker_program()),
             solvers.confinement().value_or(Confinement::kNone)};
  for (const Lineup& lineup : lineups) {
    const BenchmarkConfig& each = lineup.benchmark;
    parts.push_back({each.name, each.task ? name_of(*each.task) : "", each.settings, each.boards,
                     each.threads});
  }
  return checksum_of(json_text(parts));
}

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

void restore_from(const SolverRecord& record, Solver& solver) {
  if (record.convention) apply_convention(*record.convention, solver);
  solver.description = record.description;
  solver.source = record.source;
  solver.is_lookup_table = record.is_lookup_table;
  solver.start_up_ns = record.start_up_ns;
  solver.stored = record.stored;
}

void prepare_class(const Request& request, std::vector<Use> uses, const std::string& assignment,
                   const Run* earlier, Solvers& solvers) {
  const auto graded = graded_in(earlier, request.retry);
  std::erase_if(uses, [&](const Use& use) {
    Solver& solver = solvers.registry().at(use.member->solver->name);
    const std::string own = solvers.checksum_of_submission(solver.name);
    if (!own.empty()) solver.submission_checksum = checksum_of(own + assignment);
    const bool is_unchanged =
        !own.empty() && graded.contains(solver.name) &&
        graded.at(solver.name)->submission_checksum == solver.submission_checksum;
    if (is_unchanged) restore_from(*graded.at(solver.name), solver);
    return is_unchanged;
  });
  const auto work = [&](std::size_t index) {
    const auto& [member, benchmark, probes_for_a_table] = uses[index];
    return solvers.prepare(*member, *benchmark, probes_for_a_table)
               ? "+" + encode(*member->solver)
               : "-" + solvers.not_graded.at(member->solver->name);
  };
  const auto done = [&](std::size_t index, const std::string& result) {
    const std::string name = uses[index].member->solver->name;
    if (result.front() == '+') {
      decode_into(result.substr(1), solvers.registry().at(name));
    } else {
      solvers.not_graded[name] = result.substr(1);
    }
  };
  do_side_by_side({"building", uses.size(), work, done}, request.jobs);
}

}  // namespace

void prepare_all(const Request& request, const std::vector<Lineup>& lineups, const Run* earlier,
                 Solvers& solvers, SolverFiles& files) {
  const std::vector<Use> uses = uses_in(request, lineups);
  if (request.config.roster.empty()) return prepare_in_turn(request, uses, solvers, files);
  prepare_class(request, uses, checksum_of_assignment(lineups, solvers), earlier, solvers);
  for (const Use& use : uses) files.observe(*use.member->solver);
}

}  // namespace qb

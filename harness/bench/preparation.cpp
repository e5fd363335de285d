#include "bench/preparation.hpp"

#include "exec/protocol.hpp"
#include "trial/probes.hpp"
#include "trial/stored_answers.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

bool may_count_empty_boards(const BenchmarkConfig& benchmark) {
  return benchmark.task.value_or(Task::kCount) == Task::kCount &&
         (benchmark.boards.empty() || benchmark.boards.front().instance.empty());
}

// A source is built in a folder of its own, but a command's build may write anywhere.
bool builds_anywhere(const Solver& solver) {
  return solver.is_command() && !solver.program()->build.empty();
}

void prepare_one(Solvers& solvers, const Entrant& entrant) {
  Solver& solver = solvers.registry().at(entrant.name);
  const Settings limits = with_allowance(entrant.limits, solver.origin.allowance);
  solvers.build(solver, limits, entrant.only_n);
  SolverInfo& info = solver.info;
  if (info.failure || info.never_answered) return;
  show_progress("probing " + solver.name);
  if (info.source) info.start_up_ns = probe_start_up(solvers.executor(), solver, limits);
  if (!entrant.may_be_a_table || !entrant.counts_empty_boards) return;
  info.stored = find_stored_answers(solver, solvers.builds(), limits);
  // What is proven of some sizes says more than a suspicion of all.
  if (info.stored.empty())
    info.is_lookup_table =
        is_lookup_table(solvers.executor(), solver, {.parameters = entrant.parameters}, limits);
}

}  // namespace

std::vector<Entrant> entrants_of(const std::vector<Lineup>& lineups) {
  std::vector<Entrant> entrants;
  std::map<const Solver*, std::size_t> positions;
  for (const auto& [benchmark, members, baseline] : lineups) {
    for (const Member& member : members) {
      const auto [position, is_new] = positions.try_emplace(member.solver, entrants.size());
      if (is_new)
        entrants.push_back(
            {.name = member.solver->name,
             .limits = benchmark.settings,
             .parameters = member.parameters,
             .only_n = benchmark.boards.size() == 1 ? benchmark.boards[0].problem.n : 0,
             .may_be_a_table = member.solver->info.source.has_value()});
      entrants[position->second].counts_empty_boards |= may_count_empty_boards(benchmark);
    }
  }
  return entrants;
}

void prepare(Solvers& solvers, std::vector<Entrant> entrants) {
  // The others' files are seen before any such build.
  const auto risky = std::ranges::stable_partition(entrants, [&](const Entrant& each) {
    return !builds_anywhere(solvers.registry().at(each.name));
  });
  for (const Entrant& entrant : entrants) {
    prepare_one(solvers, entrant);
    solvers.files().observe(solvers.registry().at(entrant.name));
  }
  std::vector<TouchedFile> changed = solvers.files().refresh();
  std::erase_if(changed, std::not_fn(&TouchedFile::has_changed));
  if (!changed.empty() && !risky.empty())
    throw UserError(
        "another solver's build changed a file that a solver runs: {}; build into \"{{build}}\" "
        "and run from there",
        some_of(names_in(changed, &TouchedFile::name)));
}

std::map<std::string, std::string> prepare_side_by_side(Solvers& solvers,
                                                        const std::vector<Entrant>& entrants,
                                                        std::size_t at_once) {
  // A piece gives "+" and its solver, or "-" and why that was refused.
  const auto work = [&](std::size_t index) {
    try {
      prepare_one(solvers, entrants[index]);
      return "+" + encode(solvers.registry().at(entrants[index].name));
    } catch (const MachineFault&) {
      throw;
    } catch (const UserError& refusal) {
      return "-" + std::string(refusal.what());
    }
  };
  std::map<std::string, std::string> refusals;
  const auto done = [&](std::size_t index, const std::string& result) {
    Solver& solver = solvers.registry().at(entrants[index].name);
    if (result.front() == '+') {
      solver = decode_solver(result.substr(1));
      solvers.files().observe(solver);
    } else {
      refusals[solver.name] = result.substr(1);
    }
  };
  solvers.executor().side_by_side({"building", entrants.size(), work, done}, at_once);
  return refusals;
}

void restore(Solvers& solvers, const SolverRecord& record) {
  Solver& solver = solvers.registry().at(record.name);
  if (record.convention) apply_convention(*record.convention, solver);
  solver.info = static_cast<const SolverInfo&>(record);
  solvers.files().observe(solver);
}

}  // namespace qb

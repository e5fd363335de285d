#include "bench/fingerprints.hpp"

#include "exec/machine.hpp"
#include "exec/process_executor.hpp"
#include "model/json.hpp"
#include "util/checksum.hpp"

namespace qb {

void add_fingerprints(Plan& plan, const Registry& solvers, const SolverFiles& files) {
  const std::string cpu = this_machine().cpu;
  std::map<std::string, std::string> hashes;
  for (const SolverRecord& each : plan.solvers)
    hashes[each.name] = files.fingerprint(solvers.at(each.name));
  plan.files = files.checksums();
  std::vector<std::string> own;
  for (const Case& each : plan.cases) {
    Settings settings = with_allowance(plan.benchmarks[each.benchmark].settings,
                                       solvers.at(each.solver).origin.allowance);
    for (const Setting& setting : all_settings()) {
      if (!setting.affects_measurement) setting.member.reset(settings);
    }
    own.push_back(checksum_of(json_text(
        {cpu, settings, each.problem, each.published, each.constraints_checksum,
         hashes.at(each.solver) + (each.is_pinned ? " pinned" : "") +
             (each.draws_seeds ? " drawn" : "") + (each.is_only_checked ? " checked" : "")})));
  }
  // A ratio needs samples taken side by side, so a case is run again with a changed baseline.
  for (std::size_t index = 0; index < own.size(); ++index) {
    plan.cases[index].fingerprint =
        checksum_of(own[index] + own[plan.cases[index].baseline.value_or(index)]);
  }
}

std::string checksum_of_conditions(const std::vector<Lineup>& lineups, const Solvers& solvers) {
  Json parts{this_machine().cpu, checksum_of_file(worker_program()),
             solvers.confinement().value_or(Confinement::kNone)};
  for (const Lineup& lineup : lineups) {
    const BenchmarkConfig& each = lineup.benchmark;
    parts.push_back({each.name, each.task ? name_of(*each.task) : "", each.settings, each.boards,
                     each.threads});
  }
  return checksum_of(json_text(parts));
}

}  // namespace qb

#include "count/recheck.hpp"

#include <qbench/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <random>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

// One for each kernel that this processor can run, unless the user chose one.
std::vector<UnitCounter> counters_for(const Solver& solver, Problem problem) {
  std::vector<UnitCounter> counters{UnitCounter(solver, problem)};
  const auto kernel =
      std::ranges::find(solver.abilities.parameters, "kernel", &ParameterInfo::name);
  if (kernel == solver.abilities.parameters.end() || problem.parameters.contains("kernel"))
    return counters;
  for (const std::string& choice : kernel->choices) {
    problem.parameters["kernel"] = choice;
    try {
      counters.emplace_back(solver, problem);
    } catch (const UserError& unavailable) {
      log_detail(unavailable.what());
    }
  }
  return counters;
}

}  // namespace

std::vector<Recheck> recheck(const Sums& sums, const Solver& solver, const Problem& problem,
                             std::uint64_t how_many) {
  const std::vector<UnitCounter> counters = counters_for(solver, problem);
  if (counters.front().scheme() != sums.scheme) {
    throw UserError(
        "--recheck: {} now has the scheme {}, and not {}; load the solver that made the files",
        solver.name, counters.front().scheme().name, sums.scheme->name);
  }
  std::vector<const StoredSum*> chosen;
  chosen.reserve(sums.units.size());
  for (const auto& [unit, stored] : sums.units) chosen.push_back(&stored);
  std::ranges::shuffle(chosen, std::mt19937_64(problem.seed));
  chosen.resize(std::min<std::uint64_t>(chosen.size(), how_many));

  std::vector<Recheck> rechecks(chosen.size());
  ProgressLine progress("rechecking");
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> by_another = 0;
  qbench::share_jobs(chosen.size(), problem.threads, [&](qbench::JobQueue& queue) {
    while (const auto job = queue.next()) {
      const auto& [stored, place] = *chosen[*job];
      const auto other = std::ranges::find_if(
          counters, [&note = stored.note](const UnitCounter& each) { return each.note() != note; });
      if (other != counters.end()) ++by_another;
      log_detail(fmt::format("rechecking unit {} of {}", stored.unit, place));
      const UnitSum again =
          (other != counters.end() ? *other : counters.front()).count(stored.unit);
      if (again.sum != stored.sum) {
        throw BadResult(
            "{}: unit {} has the sum {} ({}), but a recount gives {} ({}); delete the "
            "line and count it again",
            place, stored.unit, stored.sum, stored.note, again.sum, again.note);
      }
      rechecks[*job] = {stored.unit, stored.note, again.note};
      progress.update(static_cast<double>(++done) / static_cast<double>(chosen.size()));
    }
  });
  log_info(fmt::format("{} gave the same sums again, {} of them with another kernel or route{}",
                       plural(chosen.size(), "unit"), by_another.load(),
                       chosen.size() < sums.units.size() ? "; another --seed picks others" : ""));
  std::ranges::sort(rechecks, {}, &Recheck::unit);
  return rechecks;
}

}  // namespace qb

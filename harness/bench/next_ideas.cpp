#include "bench/next_ideas.hpp"

#include <set>

#include "analysis/statistics.hpp"
#include "source/source_text.hpp"
#include "trial/trial.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string next_idea_for(const Solver& solver, Task task) {
  if (!solver.recipe || solver.failure || solver.never_answered) return "";
  std::string text;
  for (const std::string& file : solver.recipe->sources)
    text += valid_utf8(read_file(fs::path(solver.recipe->program.folder) / file, kMaxSource));
  const std::string code = code_of(text);
  if (Regex(R"(permutations?\s*\()").find_in(code)) return kPruning;
  for (const Idea& idea : all_ideas()) {
    if (idea.task == task && !Regex(idea.sign_in_code).find_in(code) &&
        !Regex(idea.sign_in_text).find_in(text))
      return idea.name;
  }
  return "";
}

std::vector<IdeaWorth> worths_of(const Idea& idea) {
  show_progress("timing " + idea.with);
  const Problem problem{idea.task, idea.n};
  ReferenceOracle oracle(problem);
  bool are_right = true;
  const auto time_of = [&](const std::string& name) {
    const Trial trial = run_trial(
        {Job::Kind::kSample, {.name = name, .name_in_library = name}, problem, {.min_time = 0.001}},
        oracle);
    are_right &= trial.outcome.status == Status::kOk;
    return trial.sample.wall_ns;
  };
  std::vector<IdeaWorth> worths;
  worths.reserve(idea.without.size());
  for (const std::string& name : idea.without) worths.push_back({idea.name, name});
  for (std::size_t round = 0; round < min_samples_for_interval(); ++round) {
    const double with = time_of(idea.with);
    for (IdeaWorth& each : worths) each.speed_ups.push_back(time_of(each.without) / with);
  }
  return are_right ? worths : std::vector<IdeaWorth>();
}

}  // namespace

void add_next_ideas(Plan& plan, const Registry& solvers) {
  std::set<std::string> timed;
  for (SolverRecord& record : plan.solvers) {
    const auto first = std::ranges::find(plan.cases, record.name, &Case::solver);
    if (first == plan.cases.end() || !first->instance.empty() ||
        plan.benchmarks[first->benchmark].settings.max_ratio)
      continue;
    record.next_idea = next_idea_for(solvers.at(record.name), first->problem.task);
    const auto idea = std::ranges::find(all_ideas(), record.next_idea, &Idea::name);
    if (idea != all_ideas().end() && timed.insert(idea->name).second)
      std::ranges::move(worths_of(*idea), std::back_inserter(plan.worths));
  }
}

}  // namespace qb

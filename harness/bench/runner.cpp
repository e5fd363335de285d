#include "bench/runner.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>
#include <set>
#include <utility>

#include "analysis/results.hpp"
#include "bench/climb.hpp"
#include "bench/focus.hpp"
#include "bench/journal.hpp"
#include "bench/rounds.hpp"
#include "process/process.hpp"
#include "process/resources.hpp"
#include "queens/judge.hpp"
#include "trial/diagnosis.hpp"
#include "trial/instructions.hpp"
#include "trial/repeats.hpp"
#include "trial/trial.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

// Counting nodes is not timed and may be slower, so it gets this many times the timeout.
constexpr double kNodeCountLeeway = 3;

std::uint64_t latest_seed_in(std::span<const CaseRecord> records) {
  std::uint64_t latest = 0;
  for (const CaseRecord& record : records) {
    if (!record.samples.empty()) latest = std::max(latest, record.samples.back().seed.value_or(0));
    if (!record.failed_seeds.empty()) latest = std::max(latest, record.failed_seeds.back().seed);
  }
  return latest;
}

// A case has a time if most of its seeds succeeded, and else fails as the first of the others did.
void note_failed_seeds(const Contender& contender, Outcome& outcome) {
  const FailedSeed& first = contender.failed_seeds.front();
  outcome.message = fmt::format("with seed {}: {}", first.seed, first.failure.message);
  if (contender.rounds() > 1)
    outcome.message = fmt::format("{} of {} seeds failed, first {}", contender.failed_seeds.size(),
                                  contender.rounds(), outcome.message);
  if (contender.samples.size() <= contender.failed_seeds.size())
    outcome = {.status = first.failure.status,
               .expected = outcome.expected,
               .message = outcome.message,
               .seed = first.seed};
}

// Of a solver that counts them in its timed calls, where they may vary with the seed.
std::optional<std::uint64_t> median_nodes(std::span<const Sample> samples) {
  std::vector<std::uint64_t> nodes;
  for (const Sample& each : samples) {
    if (each.nodes) nodes.push_back(*each.nodes);
  }
  std::ranges::sort(nodes);
  return nodes.empty() ? std::nullopt : std::optional(nodes[nodes.size() / 2]);
}

struct FileTouched {};
struct NeedsTheMachine {};

class Runner {
 public:
  Runner(Run run, const Procedure& procedure, const Bench& bench)
      : finished_(finished_cases(run)),
        plan_(std::move(run.header.plan)),
        records_(std::move(run.records)),
        procedure_(procedure),
        bench_(bench),
        gated_cases_(gated_cases(plan_)) {
    for (const CaseRecord& record : records_) {
      if (!record.samples.empty()) round_ = std::max(round_, record.samples.back().round);
      if (!record.failed_seeds.empty()) round_ = std::max(round_, record.failed_seeds.back().round);
      seconds_.push_back(record.samples.empty() ? INFINITY : record.samples.front().wall_ns * 1e-9);
    }
    for (std::size_t index = 0; procedure.repeats && index < plan_.cases.size(); ++index)
      cases_of_a_task_[{plan_.cases[index].solver, plan_.cases[index].problem.task}].push_back(
          index);
  }

  void run() {
    for (const auto [first, end] : groups_of(plan_)) run_group(first, end);
    if (std::ranges::none_of(plan_.benchmarks,
                             [](const auto& each) { return each.settings.focus.has_value(); }))
      return;
    Focus focus;
    for (std::vector<Revisit> revisits;
         !(revisits = focus.next({{.plan = plan_}, records_})).empty();) {
      for (const auto& [group, least_rounds] : revisits)
        run_group(group.first, group.end, least_rounds);
    }
  }

  void run_quick_cases(const std::string& solver, std::uint64_t first_round) {
    shares_the_machine_ = true;
    round_ += first_round;
    for (const auto [first, end] : groups_of(plan_)) {
      for (std::size_t index = first; index < end; ++index) {
        if (plan_.cases[index].solver == solver) run_group(index, index + 1);
      }
    }
  }

 private:
  const Solver& solver_of(const Case& each) const { return bench_.solvers.at(each.solver); }

  void run_group(std::size_t first, std::size_t end,
                 const std::map<std::size_t, std::size_t>& least_rounds = {}) {
    throw_if_interrupted();
    const Case& leader = plan_.cases[first];
    referee_.emplace(bench_.executor, leader.problem, leader.published);
    for (std::size_t index = first; index < end; ++index) {
      if (const auto& earlier = records_[index].outcome;
          earlier && earlier->status == Status::kOk &&
          earlier->answer.kind == AnswerKind::kSolution)
        referee_->note_solution();
    }
    seed_before_round_1_ = latest_seed_in(std::span(records_).subspan(first, end - first)) - round_;

    std::vector<Contender> contenders;
    std::vector<Outcome> so_far(end - first);
    for (std::size_t index = first; index < end; ++index) {
      if (!records_[index].outcome) {
        if (auto outcome = reason_not_to_run(plan_.cases[index])) record_outcome(index, *outcome);
      }
      Contender& added = contenders.emplace_back(contender_for(index, first));
      if (!least_rounds.contains(index)) continue;
      added.least_rounds = least_rounds.at(index);
      added.done = false;
    }
    const RoundHooks hooks{
        .attempt =
            [&](std::size_t offset, std::uint64_t round) {
              const Attempt made = attempt(first + offset, round, so_far[offset]);
              if (counts_.contains(first + offset)) drop_gates_on_time(contenders, first);
              return made;
            },
        .finish =
            [&](std::size_t offset) { finish(first + offset, contenders[offset], so_far[offset]); },
    };
    drop_gates_on_time(contenders, first);
    Settings settings = plan_.benchmarks[leader.benchmark].settings;
    if (!least_rounds.empty()) settings.budget = *settings.focus;
    run_rounds(contenders, settings, hooks, random_, round_);
    for (std::size_t index = first; index < end; ++index) {
      overrule_false_none(index);
      records_[index].samples = std::move(contenders[index - first].samples);
      records_[index].failed_seeds = std::move(contenders[index - first].failed_seeds);
    }
    climb_.note({first, end}, records_);
  }

  // Where instructions decide, the gate needs no more samples.
  void drop_gates_on_time(std::vector<Contender>& contenders, std::size_t first) const {
    const auto has_count = [&](std::size_t index) {
      const std::optional<Outcome>& earlier = records_[index].outcome;
      return counts_.contains(index)
                 ? counts_.at(index).instructions.has_value()
                 : earlier && earlier->counted && earlier->counted->instructions;
    };
    for (std::size_t offset = 0; offset < contenders.size(); ++offset) {
      if (contenders[offset].gate && has_count(first + offset) &&
          has_count(first + *contenders[offset].baseline))
        contenders[offset].gate.reset();
    }
  }

  // Once for each case, after a sample has shown that the solver ends.
  void count_instructions_of(std::size_t index, Trial& trial) {
    const Job job = job_for(plan_.cases[index]);
    if (job.settings.metric != Metric::kInstructions || !is_timed(trial.outcome.status) ||
        counts_.contains(index) || records_[index].outcome)
      return;
    if (plan_.cases[index].draws_seeds) {
      counts_[index].problem = "its count depends on the seed, and the benchmark lists no `seeds`";
      return;
    }
    const auto [count, wrong] = count_instructions(
        job, std::max(trial.sample.wall_ns, trial.sample.cpu_ns) * 1e-9, *referee_);
    stop_if_touched(job);
    counts_[index] = count;
    if (!wrong) return;
    trial.outcome = *wrong;
    trial.outcome.message.insert(0, "while counting instructions: ");
  }

  // A resumed case keeps its samples.
  Contender contender_for(std::size_t index, std::size_t first) {
    const Case& each = plan_.cases[index];
    const Benchmark& benchmark = plan_.benchmarks[each.benchmark];
    CaseRecord& record = records_[index];
    Contender contender{
        .samples = std::move(record.samples),
        .baseline = each.baseline ? std::optional(*each.baseline - first) : std::nullopt,
        .open = !record.outcome || is_timed(record.outcome->status),
        .done = record.outcome.has_value(),
        .failed_seeds = std::move(record.failed_seeds)};
    for (const FailedSeed& seed : contender.failed_seeds) contender.spent += seed.seconds;
    for (const Sample& sample : contender.samples)
      contender.spent += sample.wall_ns * 1e-9 * static_cast<double>(sample.calls);
    if (is_gated(benchmark, each))
      contender.gate.emplace(*benchmark.settings.max_ratio, gated_cases_);
    return contender;
  }

  std::optional<Outcome> reason_not_to_run(const Case& each) {
    Outcome outcome{.expected = expected_value(each.problem.task, referee_->known())};
    if (const auto reason = why_unsupported(solver_of(each), each.problem)) {
      outcome.status = Status::kUnsupported;
      outcome.message = *reason;
    } else if (const auto& failure = solver_of(each).info.failure) {
      outcome.status = failure->status;
      outcome.message = failure->message;
      outcome.remedy = failure->remedy;
      outcome.printed = failure->printed;
      if (failure->mistake) outcome.suspect(*failure->mistake);
    } else if (const auto reason_to_skip = climb_.reason_to_skip(each)) {
      outcome.status = Status::kSkipped;
      outcome.message = *reason_to_skip;
    } else {
      return std::nullopt;
    }
    return outcome;
  }

  // An answer of "none" becomes wrong if another solver has since found a solution.
  void overrule_false_none(std::size_t index) {
    const Outcome& outcome = *records_[index].outcome;
    if (!is_timed(outcome.status) || outcome.answer.kind != AnswerKind::kNoSolution ||
        referee_->known().solvable != true)
      return;
    record_outcome(index,
                   judge(plan_.cases[index].problem, referee_->known(), {AnswerKind::kNoSolution}));
  }

  Job job_for(const Case& each, std::optional<std::uint64_t> seed = {}) {
    Problem problem = each.problem;
    problem.seed = seed.value_or(problem.seed);
    Job job{.solver = solver_of(each),
            .problem = problem,
            .settings = with_allowance(plan_.benchmarks[each.benchmark].settings,
                                       solver_of(each).origin.allowance),
            .min_calls = procedure_.min_calls,
            .cores = choose_cores(each.is_pinned ? each.problem.threads : 0)};
    if (each.is_only_checked) {
      job.settings.min_time = 0;
      job.settings.metric.reset();
      job.min_calls = 2;
    }
    return job;
  }

  void stop_if_touched(const Job& job) {
    if (!bench_.files.was_touched(job.solver)) return;
    bench_.files.look_for_outputs(job);
    throw FileTouched();
  }

  Trial trial_of(const Job& job) {
    Trial trial = referee_->run(job);
    stop_if_touched(job);
    return trial;
  }

  Trial quick_trial_of(const Case& each, Job job) {
    constexpr double kUnknownStartUp = 0.2;
    const double start_up = job.solver.info.start_up_ns.value_or(kUnknownStartUp * 1e9) * 1e-9;
    if (job.solver.program() == nullptr || job.settings.repetitions != 1U ||
        job.settings.metric == Metric::kInstructions || each.baseline || each.is_pinned)
      throw NeedsTheMachine();
    job.settings.timeout = std::min(job.settings.timeout / 2, 0.02 + 2 * start_up);
    Trial trial = trial_of(job);
    const bool is_quick = shows_start_up(each) || (job.solver.info.start_up_ns &&
                                                   trial.sample.cpu_ns * 1e-9 < 1.5 * start_up);
    if (is_limit(trial.outcome.status) || (is_timed(trial.outcome.status) && !is_quick))
      throw NeedsTheMachine();
    trial.sample.shared_the_machine = true;
    return trial;
  }

  Attempt attempt(std::size_t index, std::uint64_t round, Outcome& so_far) {
    const Case& each = plan_.cases[index];
    show_progress(fmt::format("[{}/{}] {}", finished_, plan_.cases.size(), describe(plan_, each)));
    const double start = bench_.executor.working_seconds();
    const Job job =
        job_for(each, each.draws_seeds ? seed_before_round_1_ + round : each.problem.seed);
    Trial trial = shares_the_machine_ ? quick_trial_of(each, job) : trial_of(job);
    const double seconds = bench_.executor.working_seconds() - start;
    if (const Status status = trial.outcome.status;
        each.draws_seeds && (is_limit(status) || status == Status::kGaveUp)) {
      const FailedSeed failed{round, job.problem.seed, {status, trial.outcome.message}, seconds};
      bench_.journal(record_of(index, failed));
      return {std::nullopt, seconds, failed};
    }
    count_instructions_of(index, trial);
    merge_outcome(so_far, trial.outcome);
    if (!is_timed(so_far.status)) explain(each, job, so_far);
    if (!is_timed(so_far.status) || each.is_only_checked) {
      record_outcome(index, so_far);
      return {std::nullopt, seconds};
    }
    trial.sample.round = round;
    seconds_[index] = trial.sample.wall_ns * 1e-9;
    if (each.is_randomised) trial.sample.seed = job.problem.seed;
    bench_.journal(record_of(index, trial.sample));
    return {trial.sample, seconds};
  }

  void explain(const Case& each, const Job& job, Outcome& failure) const {
    if ((is_error(failure.status) || is_limit(failure.status)) && !climb_.has_failed(each)) {
      if (procedure_.diagnoses) diagnose(bench_.executor, job, failure);
      add_compiler_warnings(bench_.executor, job.solver, failure);
      failure.remedy = job.solver.info.remedy;
      doubt_if_it_takes_more_input(bench_.executor, job, failure);
    }
    if (!each.draws_seeds) return;
    failure.seed = job.problem.seed;
    failure.message.insert(0, fmt::format("with seed {}: ", job.problem.seed));
  }

  void finish(std::size_t index, const Contender& contender, Outcome outcome) {
    const std::optional<Outcome>& earlier = records_[index].outcome;
    if (earlier && contender.failed_seeds.empty()) return;
    const Case& each = plan_.cases[index];
    if (earlier) {
      outcome = *earlier;
    } else if (contender.samples.empty()) {
      outcome.expected = expected_value(each.problem.task, referee_->known());
    } else {
      outcome.nodes = median_nodes(contender.samples);
      complete(index, job_for(each, contender.samples.front().seed), outcome);
    }
    if (!contender.failed_seeds.empty() && is_timed(outcome.status))
      note_failed_seeds(contender, outcome);
    record_outcome(index, outcome);
  }

  // Adds what takes calls of its own.
  void complete(std::size_t index, Job job, Outcome& outcome) {
    if (!outcome.answer) {  // resumed with all its samples, which do not hold the answer
      Trial trial = trial_of(job);
      count_instructions_of(index, trial);
      outcome = trial.outcome;
    }
    if (is_timed(outcome.status) && job.solver.counts_nodes(job.problem.task) &&
        procedure_.counts_nodes) {
      job.kind = Job::Kind::kCountNodes;
      job.settings.min_time = 0;
      job.settings.timeout *= kNodeCountLeeway;
      Outcome counted = trial_of(job).outcome;
      counted.message = "while counting nodes: " + counted.message;
      if (is_error(counted.status)) merge_outcome(outcome, counted);
      outcome.nodes = counted.nodes;
    }
    if (is_timed(outcome.status) && counts_.contains(index)) outcome.counted = counts_.at(index);
  }

  // Fails one of these cases if it was right only by luck.
  void repeat_the_largest_quick(std::vector<std::size_t> cases) {
    constexpr std::size_t kSizes = 2;
    if (shares_the_machine_) throw NeedsTheMachine();  // threads race only on several cores

    double start_up = INFINITY;  // as its quickest call shows it
    for (const std::size_t index : cases) start_up = std::min(start_up, seconds_[index]);
    std::erase_if(cases, [&](std::size_t index) {
      const Case& each = plan_.cases[index];
      const std::optional<Outcome>& outcome = records_[index].outcome;
      return !outcome || outcome->status != Status::kOk || each.problem.constraints ||
             !is_quick(seconds_[index], start_up);
    });
    std::ranges::stable_sort(cases, std::greater(),
                             [&](std::size_t index) { return plan_.cases[index].problem.n; });
    for (const std::size_t index : cases | std::views::take(kSizes)) {
      const Job job = job_for(plan_.cases[index]);
      const auto lapse = lapse_of(bench_.executor, job, start_up);
      if (!lapse) continue;
      stop_if_touched(job);
      records_[index].outcome = lapse;
      return bench_.journal(record_of(index, *lapse));
    }
  }

  void record_outcome(std::size_t index, const Outcome& outcome) {
    const Case& each = plan_.cases[index];
    const bool is_new = !std::exchange(records_[index].outcome, outcome);
    finished_ += is_new ? 1 : 0;
    // Before the last outcome is stored, so that a run which is killed cannot leave the repeats
    // out.
    if (const auto own = cases_of_a_task_.find({each.solver, each.problem.task});
        is_new && own != cases_of_a_task_.end() && own->second.back() == index)
      repeat_the_largest_quick(own->second);
    bench_.journal(record_of(index, *records_[index].outcome));
    log_detail(fmt::format("{}: {}", describe(plan_, each), name_of(outcome.status)));
  }

  std::size_t finished_;
  Plan plan_;
  std::vector<CaseRecord> records_;
  const Procedure& procedure_;
  const Bench& bench_;
  bool shares_the_machine_ = false;
  std::size_t gated_cases_;

  std::mt19937_64 random_{procedure_.seed_of_the_order};
  std::uint64_t round_ = 0;
  std::uint64_t seed_before_round_1_ = 0;  // so that the seeds of each board run 1, 2, 3 and so on
  std::map<std::size_t, InstructionCount> counts_;  // by case
  std::vector<double> seconds_;                     // of a call of each case
  std::map<std::pair<std::string, Task>, std::vector<std::size_t>> cases_of_a_task_;  // by solver

  Climb climb_{plan_, bench_.solvers, procedure_.stops_at_a_failure};
  std::optional<Referee> referee_;  // of the current group's board
};

}  // namespace

void run_quick_cases(Run run, const std::string& solver, std::uint64_t first_round,
                     const Procedure& procedure, const Bench& bench) {
  try {
    Runner(std::move(run), procedure, bench).run_quick_cases(solver, first_round);
  } catch (const NeedsTheMachine&) {  // NOLINT(bugprone-empty-catch): the rest runs later, alone
  }
}

bool run_cases(Run run, const Procedure& procedure, const Bench& bench) try {
  const std::vector<SolverRecord> records = run.header.plan.solvers;
  Runner(std::move(run), procedure, bench).run();
  return std::ranges::none_of(records, [&](const SolverRecord& each) {
    return bench.files.was_touched(bench.solvers.at(each.name));
  });
} catch (const FileTouched&) {
  return false;
}

}  // namespace qb

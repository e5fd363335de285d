#include "cli/options.hpp"
#include "cli/question.hpp"
#include "count/estimate.hpp"
#include "count/scheduler.hpp"
#include "count/symmetric.hpp"
#include "count/total.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

void refuse_bad_combinations(const Arguments& arguments) {
  const auto refuse = [&](const char* flag, std::initializer_list<const char*> others) {
    for (const char* other : others) {
      if (arguments.has(flag) && arguments.has(other))
        throw UserError("{} does not go with {}; leave one out", flag, other);
    }
  };
  refuse("--instance", {"--unique", "--checkpoint", "--part", "--estimate", "--scheme"});
  refuse("--unique", {"--part"});
  if (arguments.has("--part") && !arguments.has("--checkpoint") && !arguments.has("--estimate")) {
    throw UserError("--part needs a file for `qbench merge` to read; add --checkpoint FILE");
  }
}

void print_estimate(const TimeEstimate& estimate, std::uint32_t threads, std::size_t units) {
  const auto described = [](const Estimate& each, std::string (*text)(double)) {
    return fmt::format("{} (95% interval {} to {})", text(each.value), text(each.interval->low),
                       text(each.interval->high));
  };
  print(fmt::format(
      "expected time on {}: {}\n"
      "core-hours: {}\n"
      "efficiency: {:.0f}%, simulated for cores like this one\n"
      "sampled: {} of {}\n",
      plural(threads, "thread"),
      described(estimate.core_seconds.times(1 / (threads * estimate.efficiency)), readable_time),
      described(estimate.core_seconds.times(1.0 / 3600), three_digits), estimate.efficiency * 100,
      estimate.sampled, plural(units, "unit")));
}

void estimate_what_is_left(const UnitCounter& counter, const Problem& problem, Part part,
                           const std::optional<fs::path>& checkpoint) {
  Sums sums{counter.scheme()};
  if (checkpoint && fs::exists(*checkpoint)) sums.read(*checkpoint);
  std::vector<std::uint64_t> units = units_of(part, counter.costs());
  std::erase_if(units, [&](std::uint64_t unit) { return sums.units.contains(unit); });
  if (units.empty()) return print("no units are left to count\n");

  print_estimate(estimate_time(counter, units, problem.threads, problem.seed), problem.threads,
                 units.size());
}

void count_by_units(const Arguments& arguments, const Question& question) {
  const std::optional<Part> part = arguments.parsed("--part", parse_part);
  const std::optional<fs::path> checkpoint = arguments.text("--checkpoint");
  const auto& [solver, problem] = question;
  distrust_exits_of(solver);
  const UnitCounter counter(solver, problem);
  if (arguments.has("--estimate"))
    return estimate_what_is_left(counter, problem, part.value_or(Part()), checkpoint);

  UnitScheduler scheduler(counter, part.value_or(Part()), checkpoint);
  scheduler.warn_if_idle(problem.threads);
  scheduler.work(problem.threads);
  show_progress("");
  if (!part) return print_count(arguments, problem, checked_total(scheduler.sums()));
  print(fmt::format("partial sum {}/{} of part {}/{}, {} of {}; `qbench merge` gives the total\n",
                    sum_of(scheduler.sums(), scheduler.units()), counter.scheme().divisor,
                    part->index, part->count, scheduler.units().size(),
                    plural(counter.scheme().units, "unit")));
}

int count(const Arguments& arguments) {
  refuse_bad_combinations(arguments);
  const bool by_units =
      arguments.has("--checkpoint") || arguments.has("--estimate") || arguments.has("--scheme");

  const Question question = read_question(arguments, Task::kCount, by_units);
  if (by_units || (question.problem.n > kMaxPlainCountN && !question.problem.constraints &&
                   question.solver.abilities.has_units)) {
    count_by_units(arguments, question);
    return kSuccess;
  }
  ask(question,
      [&](const Answer& answer) { print_count(arguments, question.problem, answer.count); });
  return kSuccess;
}

}  // namespace

Option unique_option() { return {"--unique", "", "Count solutions up to rotation and reflection"}; }

void print_count(const Arguments& arguments, const Problem& problem, Wide total) {
  if (arguments.has("--unique")) {
    if (problem.n > kMaxCountN)
      throw UserError("--unique takes N up to {}; leave it out", kMaxCountN);
    total = unique_solutions(problem.n, total, problem.threads);
  }
  print(fmt::format("{}\n", total));
}

Command count_command() {
  return {"count", "Print the number of solutions",
          question_options(
              {unique_option(),
               checkpoint_option(),
               scheme_option(),
               {"--part", "I/K", "Count only the I-th of K balanced shares, for qbench merge"},
               {"--estimate", "", "Time a sample of the work, and print the expected time"}}),
          count};
}

}  // namespace qb

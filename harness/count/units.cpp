#include "count/units.hpp"

#include <qbench/parallel.hpp>
#include <sys/utsname.h>

#include <numeric>
#include <queue>
#include <utility>

#include "analysis/results.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/parse.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::uint64_t kMaxUnits = 10'000'000;

std::string one_word(std::string_view text) {
  std::string word = one_line(text);
  std::ranges::replace(word, ' ', '-');
  return word.empty() ? "-" : word;
}

std::string host_name() {
  utsname system{};
  uname(&system);
  return one_word(system.nodename);
}

void require_answer(const Call& call, const Call::Result& result, const std::string& solver) {
  if (!Call::is_answer(result)) throw_failure(solver, call.failure_from(result));
}

// Gives each job to the worker with the least so far.
class Workers {
 public:
  explicit Workers(std::uint64_t count) : count_(count) {}

  std::uint64_t give(double job) {
    Load load{0, loads_.size()};
    if (loads_.size() == count_) {
      load = loads_.top();
      loads_.pop();
    }
    load.first += job;
    loads_.push(load);
    greatest_ = std::max(greatest_, load.first);
    return load.second;
  }

  double greatest_load() const { return greatest_; }

 private:
  using Load = std::pair<double, std::uint64_t>;

  std::uint64_t count_;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads_;
  double greatest_ = 0;
};

}  // namespace

UnitCounter::UnitCounter(const Solver& solver, Problem problem)
    : solver_(load_solver(*solver.plugin())), problem_(std::move(problem)) {
  if (!solver.abilities.has_units)
    throw UserError("{} has no work units; choose a solver that has, such as {}", solver.name,
                    kSolverWithUnits);
  problem_.threads = 1;
  Call call(solver_, problem_);
  qbench_units units{};
  units.size = sizeof(units);
  require_answer(call, call.list_units(units), solver.name);
  if (units.count > kMaxUnits || units.divisor == 0)
    throw UserError("{} must list at most {} units, and a divisor above 0", solver.name,
                    grouped(kMaxUnits));
  costs_.resize(units.count);
  units.costs = costs_.data();
  require_answer(call, call.list_units(units), solver.name);
  for (std::uint64_t& cost : costs_) cost = std::max<std::uint64_t>(cost, 1);
  units.scheme[sizeof(units.scheme) - 1] = '\0';
  scheme_ = {problem_.n, one_word(solver.plugin()->name), one_word(units.scheme), costs_.size(),
             units.divisor};
  note_ = one_word(call.note());
  if (problem_.scheme.value_or(scheme_.name) != scheme_.name)
    throw UserError("{} has the scheme {}, and not {}; load the solver that has that one",
                    solver.name, scheme_.name, quote(*problem_.scheme));
}

UnitSum UnitCounter::count(std::uint64_t unit, const std::function<void(double)>& progress) const {
  Call call(solver_, problem_);
  call.count_only_unit(unit);
  call.on_progress(progress);
  const Stopwatch clock;
  const Call::Result result = call(nullptr);
  require_answer(call, result, scheme_.solver);
  return {unit, call.answer_from(result, {}).count, clock.seconds(), one_word(call.note()),
          host_name()};
}

void count_on_demand(const UnitCounter& counter, std::uint32_t threads, const Exchange& exchange,
                     const std::function<void(std::uint64_t unit, double done)>& progress) {
  // A failure on any thread empties the queue, and the others stop after the unit in hand.
  qbench::share_jobs(
      std::numeric_limits<std::size_t>::max() / 2, threads, [&](qbench::JobQueue& queue) {
        for (auto unit = exchange(std::nullopt); unit && queue.next();) {
          unit = exchange(counter.count(*unit, [&](double done) { progress(*unit, done); }));
        }
      });
}

Part parse_part(std::string_view text) {
  const std::vector<std::string> numbers = split(text, '/');
  if (numbers.size() != 2)
    throw UserError("{} is not a part; write I/K, such as 1/16", quote(text));
  const std::uint64_t count = parse_uint(numbers[1], {.min = 1});
  return {parse_uint(numbers[0], {1, count}), count};
}

std::vector<std::uint64_t> units_of(Part part, const std::vector<std::uint64_t>& costs) {
  std::vector<std::uint64_t> units(costs.size());
  std::iota(units.begin(), units.end(), 0);
  std::ranges::stable_sort(units, std::greater(), [&](std::uint64_t unit) { return costs[unit]; });
  Workers parts(part.count);
  std::vector<std::uint64_t> share;
  for (const std::uint64_t unit : units) {
    if (parts.give(static_cast<double>(costs[unit])) + 1 == part.index) share.push_back(unit);
  }
  return share;
}

double finishing_time(const std::vector<double>& jobs, std::uint64_t workers) {
  Workers busy(workers);
  for (const double job : jobs) busy.give(job);
  return busy.greatest_load();
}

}  // namespace qb

#include <chrono>
#include <functional>
#include <mutex>
#include <set>
#include <sstream>
#include <thread>

#include "cli/options.hpp"
#include "cli/question.hpp"
#include "count/mpi.hpp"
#include "count/scheduler.hpp"
#include "count/total.hpp"
#include "exec/protocol.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/stopwatch.hpp"

namespace qb {
namespace {

constexpr std::string_view kGoodbye = "goodbye";

// The total is printed before this wait, so it decides only how tidily the job ends.
constexpr double kSecondsForGoodbyes = 5;

std::string text_of(const Scheme& scheme) {
  return fmt::format("{} of {} units", scheme.name, scheme.units);
}

std::string text_of(const std::optional<UnitSum>& sum) {
  return sum ? fmt::format("{} {} {} {} {}", sum->unit, sum->sum, sum->seconds, sum->note,
                           sum->host)
             : "";
}

std::optional<UnitSum> sum_in(const std::string& text) {
  UnitSum sum;
  return std::istringstream(text) >> sum.unit >> sum.sum >> sum.seconds >> sum.note >> sum.host
             ? std::optional(sum)
             : std::nullopt;
}

std::uint32_t threads_of(const World& world, const Question& question) {
  return question.problem.threads != 0 ? question.problem.threads : world.fair_threads();
}

// A rank that only returned its error would leave the others waiting for ever.
void or_abort(const std::function<void()>& work) {
  const int exit_code = exit_code_of([&] {
    work();
    return 0;
  });
  if (exit_code != 0) World::abort(exit_code);
}

// A solver cannot be stopped within a unit, and another rank may finish that unit first. So nobody
// waits for these threads: they end with the process, and the caller must not return.
void start_counting(const UnitCounter& counter, std::uint32_t threads, const Exchange& ask,
                    const std::function<void(std::uint64_t, double)>& progress) {
  const Exchange ask_until_given = [ask](const std::optional<UnitSum>& finished) {
    auto unit = ask(finished);
    for (; !unit; unit = ask(std::nullopt)) std::this_thread::sleep_for(std::chrono::seconds(1));
    return unit;
  };
  or_abort([&] {
    for (std::uint32_t thread = 0; thread < threads; ++thread) {
      std::thread([&counter, ask_until_given, progress] {
        or_abort([&] { count_on_demand(counter, 1, ask_until_given, progress); });
      }).detach();
    }
  });
}

// Answers the ranks that are `present`, and strikes out those that say goodbye.
void serve(const Exchange& exchange, std::set<std::uint64_t>& present,
           const std::function<bool()>& is_over) {
  or_abort([&] {
    while (!is_over()) {
      const auto message = World::receive_unless(is_over);
      if (!message) return;
      if (message->bytes == kGoodbye) {
        present.erase(static_cast<std::uint64_t>(message->sender));
        continue;
      }
      const auto unit = exchange(sum_in(message->bytes));
      World::send(message->sender, unit ? std::to_string(*unit) : "");
    }
  });
}

// The first rank schedules the units, and answers the others from a thread that mostly sleeps.
// Every rank counts, the first too. `question.problem.threads` is for each rank; 0 lets each
// choose.
[[noreturn]] void lead(const World& world, const Question& question, const UnitCounter& counter,
                       UnitScheduler& scheduler) {
  std::set<std::uint64_t> present;
  for (int rank = 1; rank < world.ranks(); ++rank) {
    present.insert(static_cast<std::uint64_t>(rank));
    World::send(rank, encode(question.solver));
    World::send(rank, encode(Order{.problem = question.problem}));
    World::send(rank, text_of(counter.scheme()));
  }
  const std::uint32_t threads = threads_of(world, question);
  const auto ranks = static_cast<std::uint64_t>(world.ranks());
  log_info(fmt::format("{}, the first with {}", plural(ranks, "rank"), plural(threads, "thread")));
  scheduler.warn_if_idle(ranks * threads);
  const Exchange exchange = [&](const std::optional<UnitSum>& finished) {
    const auto unit = scheduler.exchange(finished);
    return unit ? unit : scheduler.overdue();
  };
  start_counting(counter, threads, exchange,
                 [&](std::uint64_t unit, double done) { scheduler.advance(unit, done); });
  serve(exchange, present, [&] { return scheduler.has_every_sum(); });
  const int exit_code = exit_code_of([&] {
    print(fmt::format("{}\n", checked_total(scheduler.sums())));
    return kSuccess;
  });

  for (int rank = 1; rank < world.ranks(); ++rank) World::send(rank, "", World::kEnd);
  const Stopwatch clock;
  serve(exchange, present,
        [&] { return present.empty() || clock.seconds() > kSecondsForGoodbyes; });
  if (present.empty()) World::finish(exit_code);
  log_warning(fmt::format(
      "every unit is counted, but MPI must abort the job, since these ranks do not answer: {}",
      ranges({present.begin(), present.end()}, 50)));
  World::abort(exit_code);
}

// Tells the other ranks that there is nothing to do.
void dismiss(const World& world) {
  for (int rank = 1; rank < world.ranks(); ++rank) World::send(rank, "");
}

void follow(const World& world) {
  const std::string order = World::receive().bytes;
  if (order.empty()) return;
  or_abort([&] {
    const Question question{decode_solver(order), decode_order(World::receive().bytes).problem};
    const UnitCounter counter(question.solver, question.problem);
    if (const std::string wanted = World::receive().bytes; wanted != text_of(counter.scheme())) {
      throw UserError(
          "one rank has the scheme {}, and the first has {}; install one build on every machine",
          text_of(counter.scheme()), wanted);
    }
    std::mutex one_at_a_time;
    const auto exchange =
        [&](const std::optional<UnitSum>& finished) -> std::optional<std::uint64_t> {
      const std::lock_guard lock(one_at_a_time);
      World::send(0, text_of(finished));
      const std::string unit = World::receive().bytes;
      return unit.empty() ? std::nullopt : std::optional(std::stoull(unit));
    };
    start_counting(counter, threads_of(world, question), exchange, [](std::uint64_t, double) {});
    World::receive(World::kEnd);
    const std::lock_guard no_more_questions(one_at_a_time);
    World::send(0, std::string(kGoodbye));
    World::finish(kSuccess);
  });
}

// Only the first rank reads the arguments, so that an error or the help is printed once. This
// returns only if no count begins.
int run_first_rank(const World& world, const std::vector<std::string>& words) {
  const auto count = [&](const Arguments& arguments) -> int {
    auto [solver, problem] = read_question(arguments, Task::kCount, true);
    if (!arguments.has("--threads")) problem.threads = 0;
    const UnitCounter counter(solver, problem);
    UnitScheduler scheduler(counter, {}, arguments.text("--checkpoint"));
    lead(world, {solver, problem}, counter, scheduler);
  };
  const std::vector<Option> options{
      size_option(),
      checkpoint_option(),
      scheme_option(),
      {"--threads", "COUNT", "Threads in each rank; by default its share of the machine's cores"},
      parameter_option(),
      {"--solver", "SOLVER", "A solver with work units; color-join by default"},
      plugin_option()};
  const int exit_code = exit_code_of([&] {
    return dispatch({"qbench-mpi", "Count N-Queens solutions over the MPI ranks that mpirun starts",
                     options, count},
                    {}, words);
  });
  dismiss(world);
  return exit_code;
}

}  // namespace

}  // namespace qb

int main(int argc, char** argv) {
  using namespace qb;
  return run_program(argc, argv, [](const std::vector<std::string>& words) -> int {
    const World world;
    if (world.is_first()) World::finish(run_first_rank(world, words));
    follow(world);
    World::finish(kSuccess);
  });
}

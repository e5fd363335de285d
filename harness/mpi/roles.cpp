#include "mpi/roles.hpp"

#include <fmt/format.h>

#include <sstream>
#include <thread>

#include "cli/program.hpp"
#include "io/console.hpp"
#include "text/error.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

constexpr std::string_view kGoodbye = "goodbye";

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

std::uint32_t threads_of(const World& world, const Job& job) {
  return job.problem.threads != 0 ? job.problem.threads : world.fair_threads();
}

// A rank that only returned its error would leave the others waiting for ever.
void or_abort(const std::function<void()>& work) {
  const int exit_code = exit_code_of([&] {
    work();
    return 0;
  });
  if (exit_code != 0) World::abort(exit_code);
}

void serve(int followers, Ledger& ledger) {
  while (followers > 0) {
    const auto [sender, bytes] = World::receive();
    if (bytes == kGoodbye) {
      --followers;
      continue;
    }
    const auto unit = ledger.exchange(sum_in(bytes));
    World::send(sender, unit ? std::to_string(*unit) : "");
  }
}

}  // namespace

void lead(const World& world, const Job& job, const UnitCounter& counter, Ledger& ledger) {
  for (int rank = 1; rank < world.ranks(); ++rank) {
    World::send(rank, encode(job));
    World::send(rank, text_of(counter.scheme()));
  }
  const std::uint32_t threads = threads_of(world, job);
  const auto ranks = static_cast<std::uint64_t>(world.ranks());
  log_info(fmt::format("{}, the first with {}", plural(ranks, "rank"), plural(threads, "thread")));
  ledger.warn_if_idle(ranks * threads);
  const std::jthread server([&] { or_abort([&] { serve(world.ranks() - 1, ledger); }); });
  or_abort([&] { ledger.work(threads); });
}

void dismiss(const World& world) {
  for (int rank = 1; rank < world.ranks(); ++rank) World::send(rank, "");
}

void follow(const World& world) {
  const std::string order = World::receive().bytes;
  if (order.empty()) return;
  or_abort([&] {
    const Job job = decode_job(order);
    const UnitCounter counter(job.solver, job.problem);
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
    count_on_demand(counter, threads_of(world, job), exchange, [](std::uint64_t, double) {});
    World::send(0, std::string(kGoodbye));
  });
}

}  // namespace qb

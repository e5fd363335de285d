#include "counting/total.hpp"

#include <fmt/format.h>

#include "io/console.hpp"
#include "text/error.hpp"
#include "text/readable.hpp"
#include "verify/judge.hpp"

namespace qb {
namespace {

std::uint64_t plus(std::uint64_t left, std::uint64_t right) {
  if (__builtin_add_overflow(left, right, &left)) throw BadResult("the sums pass 64 bits");
  return left;
}

constexpr std::size_t kMostListed = 100'000;

std::string remedy_for_missing(const Sums& sums) {
  std::vector<std::uint64_t> parts;
  if (sums.finished_parts.size() == 1) {
    const auto& [count, finished] = *sums.finished_parts.begin();
    for (std::uint64_t part = 1; part <= std::min<std::uint64_t>(count, kMostListed); ++part) {
      if (!finished.contains(part)) parts.push_back(part);
    }
    if (!parts.empty())
      return fmt::format("Add or finish these of the {} parts: {}", count, ranges(parts, 50));
  }
  return fmt::format(
      "Join the files with cat, and continue that with `qbench count {} --checkpoint FILE`",
      sums.scheme->n);
}

void require_every_unit(const Sums& sums) {
  const std::uint64_t units = sums.scheme->units;
  if (sums.units.size() == units) return;
  std::vector<std::uint64_t> missing;
  for (std::uint64_t unit = 0; unit < units && missing.size() < kMostListed; ++unit) {
    if (!sums.units.contains(unit)) missing.push_back(unit);
  }
  throw BadResult("{} of {} are missing: units {}. {}", grouped(units - sums.units.size()),
                  plural(units, "unit"), ranges(missing, 50), remedy_for_missing(sums));
}

}  // namespace

std::uint64_t sum_of(const Sums& sums, std::span<const std::uint64_t> units) {
  std::uint64_t sum = 0;
  for (const std::uint64_t unit : units) sum = plus(sum, sums.units.at(unit).value.sum);
  return sum;
}

std::uint64_t checked_total(const Sums& sums) {
  require_every_unit(sums);
  const Scheme& scheme = *sums.scheme;
  std::uint64_t sum = 0;
  for (const auto& [unit, stored] : sums.units) sum = plus(sum, stored.value.sum);
  constexpr const char* kRemedy = "so a unit is wrong; find it with `qbench merge --recheck all`";
  if (sum % scheme.divisor != 0)
    throw BadResult("the units add up to {}/{}, which is no whole number, {}", sum, scheme.divisor,
                    kRemedy);
  const Problem problem{.n = scheme.n};
  const Outcome outcome =
      judge(problem, evident_truth(problem), {Answer::Kind::kCount, sum / scheme.divisor});
  if (outcome.status == Status::kWrong) throw BadResult("{}, {}", outcome.message, kRemedy);
  show_progress("");
  log_info(outcome.status == Status::kOk ? "the total equals the reference" : outcome.message);
  return sum / scheme.divisor;
}

}  // namespace qb

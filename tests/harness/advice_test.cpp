#include <cmath>
#include <random>

#include "harness/made_up_run.hpp"
#include "report/sections.hpp"

namespace qb {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Search = std::function<double(double n)>;

// What is said of the second of two programs, whose searches take these many nanoseconds.
std::string advice_for(
    const Search& leader, const Search& own,
    const std::function<double()>& noise = [] { return 1; }) {
  auto run =
      made_up_run({"a", "b"}, {4, 8, 9, 10, 11, 12}, 1, [&](std::size_t solver, auto n, auto) {
        return taking((1e4 + (solver == 0 ? leader : own)(n)) * noise());
      });
  Plan& plan = run.header.plan;
  for (Case& each : plan.cases) each.is_command = true;
  plan.solvers = {{.name = "a", .source = SourceInfo{"a"}},
                  {.name = "b", .source = SourceInfo{"b"}, .next_idea = "masks"}};
  plan.worths = {{"masks", "column-array", {9, 10, 10, 10, 10, 11}}};
  return advice_of(Findings(run).grids.at(0), plan).at(1);
}

double masks(double n) { return 10 * *backtracking_nodes(n); }
double columns(double n) { return n * n * masks(n); }
double permutations(double n) { return 100 * std::tgamma(n + 1); }

TEST(Advice, ALanguageIsAConstantFactor) {
  EXPECT_THAT(advice_for(masks, [](double n) { return 50 * masks(n); }),
              AllOf(HasSubstr("50 times as slow as that of a"), HasSubstr("factor is constant"),
                    HasSubstr("like the row-by-row"),
                    HasSubstr("bitmask 10 times as fast as column-array (±10%)")));
}

TEST(Advice, OneCloseSampleIsNoDifference) {
  EXPECT_THAT(advice_for(masks, [](double n) { return 1.1 * masks(n); }),
              Not(HasSubstr("as slow as")));
  // This one loses clearly, but only by its start-up.
  EXPECT_THAT(advice_for(masks, [](double n) { return masks(12) + 1.2 * masks(n); }),
              HasSubstr("cannot tell its search alone from"));
}

TEST(Advice, TryingEveryPermutationFallsBehind) {
  EXPECT_THAT(advice_for(masks, permutations),
              AllOf(HasSubstr("falls behind"), HasSubstr("faster than any built-in"),
                    Not(HasSubstr("bit masks"))));
}

TEST(Advice, NoiseIsNeverTakenForAnotherMethod) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases in every run
  const auto noise = [&] { return std::uniform_real_distribution(1.0, 1.8)(random); };
  for (int trial = 0; trial < 300; ++trial) {
    EXPECT_THAT(
        advice_for(
            masks, trial % 2 == 0 ? Search(columns) : [](double n) { return 50 * masks(n); },
            noise),
        AllOf(Not(HasSubstr("faster than any")), Not(HasSubstr("more slowly than")),
              Not(HasSubstr("it gains"))));
  }
}

}  // namespace
}  // namespace qb

#include <cmath>

#include "harness/made_up_run.hpp"
#include "report/sections.hpp"

namespace qb {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

double backtracking(double n) { return 1e6 * std::pow(5, n - 8); }

// What is said of a program that starts in 10 µs, and whose search takes these many nanoseconds.
std::vector<std::string> gaps_for(double (*search)(double n)) {
  auto run = made_up_run({"a", "b"}, {4, 8, 9, 10}, 6, [&](std::size_t solver, auto n, auto) {
    return taking(1e4 + (n == 4 ? 0 : solver == 0 ? backtracking(n) : search(n)));
  });
  for (Case& each : run.header.plan.cases) each.is_command = true;
  run.header.plan.solvers = {{{.source = SourceInfo{"a"}}, "a"},
                             {{.source = SourceInfo{"b"}}, "b"}};
  return gaps_of(Findings(run).grids.at(0));
}

TEST(Gaps, AreSplitIntoStartUpAFactorAndGrowth) {
  EXPECT_THAT(gaps_for([](double n) { return 50 * backtracking(n); }),
              ElementsAre("b: its start-up takes 10.0 µs; its search at N = 10 is 50× slower "
                          "than that of a (±0.0%); its gap shows no change with N (±0.0%)."));
  EXPECT_THAT(gaps_for([](double n) { return std::pow(2, n) * backtracking(n); }),
              ElementsAre(HasSubstr("falls behind by another 2.0× with each N")));
}

TEST(Gaps, AreNotClaimedBetweenLeaders) { EXPECT_THAT(gaps_for(backtracking), ElementsAre()); }

}  // namespace
}  // namespace qb

#include "analysis/statistics.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <utility>

#include "analysis/growth.hpp"

namespace qb {
namespace {

std::vector<double> one_to(std::size_t count) {
  std::vector<double> values(count);
  std::iota(values.rbegin(), values.rend(), 1);
  return values;
}

std::pair<double, double> ends(const Estimate& estimate) {
  return {estimate.interval->low, estimate.interval->high};
}

// The ranks follow from the binomial distribution: with 20 values, P(at most 5 below) is 0.021.
TEST(Median, HasTheSignTestsInterval) {
  EXPECT_FALSE(median_of(one_to(5)).interval);
  EXPECT_EQ(median_of(one_to(6)).value, 3.5);
  EXPECT_EQ(ends(median_of(one_to(6))), std::pair(1.0, 6.0));
  EXPECT_EQ(ends(median_of(one_to(10))), std::pair(2.0, 9.0));
  EXPECT_EQ(ends(median_of(one_to(20))), std::pair(6.0, 15.0));
  EXPECT_EQ(ends(median_of(one_to(100))), std::pair(40.0, 61.0));
  EXPECT_EQ(ends(median_of(one_to(10'000))), std::pair(4902.0, 5099.0));
  EXPECT_EQ(min_samples_for_interval(0.01), 8U);
}

TEST(Student, MatchesThePublishedTable) {
  for (const auto& [degrees, factor] :
       std::map<std::size_t, double>{{1, 12.706}, {2, 4.303}, {5, 2.571}, {30, 2.042}})
    EXPECT_NEAR(student_factor(degrees), factor, 1e-3);
}

TEST(PairedRatios, UseOnlyRoundsWithBoth) {
  const std::vector<Sample> solver{{1, 30}, {2, 50}, {4, 80}};
  const std::vector<Sample> baseline{{1, 10}, {3, 99}, {4, 20}};
  EXPECT_EQ(paired_ratios(Observations(solver), Observations(baseline)),
            (std::vector<double>{3, 4}));
}

// With five a side, the rank-sum test at 5% leaves out the two most extreme ratios at each end.
TEST(UnpairedRatio, HasTheRankSumInterval) {
  const Estimate ratio = unpaired_ratio({11, 12, 13, 14, 15}, {1, 2, 3, 4, 5}, 0.05);
  EXPECT_DOUBLE_EQ(ratio.value, 13.0 / 3);
  EXPECT_EQ(ends(ratio), std::pair(13.0 / 5, 13.0));
  EXPECT_FALSE(unpaired_ratio({11, 12, 13}, {1, 2, 3}, 0.05).interval);
}

TEST(Growth, FindsTheFactorOfTheLargestSizes) {
  const std::vector<TimeAt> times{{1, 1}, {2, 1}, {8, 1}, {9, 6}, {10, 36}, {11, 216}, {12, 1296}};
  const Growth growth = growth_of(times).value();
  EXPECT_EQ(growth.model, Growth::Model::kExponential);
  EXPECT_NEAR(growth.rate.value, 6, 1e-9);
  EXPECT_EQ(growth.next_n, 13);
  EXPECT_NEAR(growth.seconds_at(13), 7776, 1e-6);
}

TEST(Growth, FindsTheExponentOfAPolynomial) {
  const Growth growth = growth_of(std::vector<TimeAt>{{10, 1}, {100, 100}, {1000, 1e4}}).value();
  EXPECT_EQ(growth.model, Growth::Model::kPolynomial);
  EXPECT_NEAR(growth.rate.value, 2, 1e-9);
}

TEST(Growth, ClaimsNothingOfLuck) {
  EXPECT_FALSE(growth_of(std::vector<TimeAt>{{20, 9}, {21, 1}, {22, 80}, {23, 2}}));
  EXPECT_FALSE(growth_of(std::vector<TimeAt>{{8, 1}, {26, 900}}));
  EXPECT_FALSE(growth_of(std::vector<TimeAt>{{12, 1}, {20, 3.5}, {26, 4.4}}));
  EXPECT_FALSE(growth_of(std::vector<TimeAt>{{100, 1}, {200, 2.7}, {300, 7.4}, {400, 20}}));
}

}  // namespace
}  // namespace qb

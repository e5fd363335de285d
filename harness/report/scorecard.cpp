#include "report/scorecard.hpp"

#include <fmt/format.h>

#include <map>

#include "text/gist.hpp"

namespace qb {
namespace {

struct Score {
  std::string label;
  std::size_t cases = 0;
  std::size_t passed = 0;
  std::size_t unsupported = 0;  // which are not among its cases
  const Result* first_failure = nullptr;
};

std::vector<Score> scores_of(const Findings& findings) {
  std::vector<Score> scores;
  std::map<std::string, std::size_t> positions;
  for (const Result& result : findings.results) {
    const auto [position, is_new] = positions.try_emplace(result.planned->label, scores.size());
    if (is_new) scores.push_back({result.planned->label});
    Score& score = scores[position->second];
    if (result.has(Status::kUnsupported)) {
      ++score.unsupported;
      continue;
    }
    ++score.cases;
    if (result.has(Status::kOk) && result.contradicted_by == nullptr) {
      ++score.passed;
    } else if (score.first_failure == nullptr && result.outcome != nullptr && !result.timing) {
      score.first_failure = &result;
    }
  }
  return scores;
}

}  // namespace

Table scorecard(const Findings& findings) {
  const bool several = findings.run.header.plan.benchmarks.size() > 1;
  Table table{{{"Solver"}, {"Cases passed", Align::kRight}, {"First failure or limit"}}};
  for (const Score& score : scores_of(findings)) {
    std::string failure;
    if (const Result* result = score.first_failure) {
      failure =
          fmt::format("{} at {}{}: {}", state_of(*result), describe_board(*result->planned),
                      several ? " of " + result->benchmark->name : "", gist(explanation(*result)));
    }
    table.rows.push_back(
        {{score.label},
         {fmt::format("{}/{}", score.passed, score.cases) +
          (score.unsupported > 0 ? fmt::format(" ({} unsupported)", score.unsupported) : "")},
         {failure}});
  }
  return table;
}

}  // namespace qb

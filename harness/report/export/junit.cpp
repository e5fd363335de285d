// JUnit XML, which CI services show as a list of tests.
#include <fmt/format.h>

#include <map>

#include "report/reports.hpp"
#include "report/wording.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

struct Tally {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t skipped = 0;
  double seconds = 0;
  std::string cases;
};

// A limit that the config allows is neither a pass nor a failure.
void add_test_case(const Result& result, Tally& tally) {
  ++tally.tests;
  tally.seconds += result.timing ? result.seconds() : 0.0;
  const std::string name =
      describe(*result.benchmark, *result.planned).substr(result.benchmark->name.size() + 2);
  tally.cases += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.9f}">)",
                             markup_safe(result.benchmark->name), markup_safe(name),
                             result.timing ? result.seconds() : 0.0);
  if (result.fault) {
    ++tally.failures;
    tally.cases += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                               failure_kind(result), markup_safe(key_line(failure_message(result))),
                               markup_safe(failure_message(result)));
  } else if (result.verdict == Gate::Verdict::kCannotTell) {
    ++tally.skipped;
    tally.cases += fmt::format(R"(<skipped message="{}"/>)", undecided_advice(result));
  } else if (!result.has(Status::kOk)) {
    ++tally.skipped;
    tally.cases += fmt::format(
        R"(<skipped message="{}"/>)",
        markup_safe(state_of(result) +
                    (result.outcome != nullptr ? ": " + key_line(result.outcome->message) : "")));
  }
  tally.cases += "</testcase>\n";
}

}  // namespace

std::string junit_report(const Report& report) {
  const Findings& findings = report.findings;
  std::map<const Benchmark*, Tally> suites;
  for (const Result& result : findings.results) add_test_case(result, suites[result.benchmark]);

  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"qbench: {}\" tests=\"{}\" "
      "failures=\"{}\">\n",
      markup_safe(findings.run.header.plan.name), findings.results.size(),
      findings.failures.size());
  for (const auto& [benchmark, tally] : suites) {
    text += fmt::format(
        "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\" "
        "time=\"{:.9f}\">\n{}  "
        "</testsuite>\n",
        markup_safe(benchmark->name), tally.tests, tally.failures, tally.skipped, tally.seconds,
        tally.cases);
  }
  return text + "</testsuites>\n";
}

}  // namespace qb

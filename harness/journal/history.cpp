#include "journal/history.hpp"

namespace qb {
namespace {

std::string key_of(const Plan& plan, const Case& each) {
  return identity_of(plan, each) + '\0' + each.fingerprint;
}

}  // namespace

History::History(RunHeader first) : run{std::move(first), {}} {
  run.records.resize(run.header.plan.cases.size());
}

void History::resume(RunHeader header) {
  for (std::size_t index = 0; index < run.records.size(); ++index) {
    CaseRecord& record = run.records[index];
    // Whether to skip depends on other cases, and is decided anew.
    if (record.outcome && record.outcome->status == Status::kSkipped) continue;
    set_aside_[key_of(run.header.plan, run.header.plan.cases[index])] = std::move(record);
  }
  header.started = run.header.started;
  run = Run{std::move(header), {}};
  for (const Case& each : run.header.plan.cases) {
    auto earlier = set_aside_.extract(key_of(run.header.plan, each));
    run.records.push_back(earlier ? std::move(earlier.mapped()) : CaseRecord());
  }
}

}  // namespace qb

#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/run.hpp"

namespace qb {

// A run through all its resumptions. Each brings a new plan, whose cases inherit the records of
// the earlier cases with the same identity and fingerprint.
class History {
 public:
  explicit History(RunHeader first);

  void resume(RunHeader header);

  Run run;

 private:
  std::map<std::string, CaseRecord> set_aside_;  // a later plan may have these cases again
};

}  // namespace qb

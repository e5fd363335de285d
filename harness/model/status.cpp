#include "model/status.hpp"

#include "util/error.hpp"
#include "util/strings.hpp"

namespace qb {
const std::vector<std::string>& status_names() {
  static const std::vector<std::string> names{
      "ok",      "wrong",       "crashed", "timeout",    "out-of-memory",
      "skipped", "unsupported", "gave-up", "unverified", "unreadable"};
  return names;
}

std::string name_of(Status status) { return status_names()[static_cast<std::size_t>(status)]; }

Status parse_status(std::string_view text) {
  return static_cast<Status>(choose(text, status_names(), "status"));
}

void throw_failure(const std::string& solver, const Failure& failure) {
  if (failure.status == Status::kUnsupported) throw UserError("{}: {}", solver, failure.message);
  throw BadResult("{}: {}: {}", solver, name_of(failure.status), failure.message);
}

}  // namespace qb

#include "model/status.hpp"

#include "text/words.hpp"

namespace qb {
namespace {

const std::vector<std::string>& status_names() {
  static const std::vector<std::string> names{"ok",          "wrong",         "crashed",
                                              "timeout",     "out-of-memory", "skipped",
                                              "unsupported", "gave-up",       "unverified"};
  return names;
}

}  // namespace

std::string name_of(Status status) { return status_names()[static_cast<std::size_t>(status)]; }

Status parse_status(std::string_view text) {
  return static_cast<Status>(choose(text, status_names(), "status"));
}

}  // namespace qb

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/mistake.hpp"

namespace qb {

enum class Status {
  kOk,
  kWrong,
  kCrashed,
  kTimeout,
  kOutOfMemory,
  kSkipped,
  kUnsupported,
  kGaveUp,
  kUnverified,
  kUnreadable,
};

std::string name_of(Status status);
const std::vector<std::string>& status_names();
Status parse_status(std::string_view text);

inline bool is_timed(Status status) {
  return status == Status::kOk || status == Status::kUnverified;
}
inline bool is_error(Status status) {
  return status == Status::kWrong || status == Status::kCrashed;
}
inline bool is_limit(Status status) {
  return status == Status::kTimeout || status == Status::kOutOfMemory;
}

// Why a solver gave no answer.
struct Failure {
  Status status = Status::kCrashed;
  std::string message;
  std::string remedy = {};  // in terms of qbench's flags
  std::optional<Mistake> mistake = {};
  std::string printed = {};  // the start of an output that could not be read
};

// Throws a UserError if the solver was asked for what it does not do, and else a BadResult.
[[noreturn]] void throw_failure(const std::string& solver, const Failure& failure);

}  // namespace qb

#include "registry/call.hpp"

#include <fmt/format.h>

#include <cstring>

#include "text/quantity.hpp"
#include "text/utf8.hpp"

namespace qb {
namespace {

qbench_value value_of(const ParameterInfo& parameter, const Parameters& given) {
  const auto found = given.find(parameter.name);
  const std::string& text = found != given.end() ? found->second : parameter.default_value;
  qbench_value value{parameter.name.c_str(), text.c_str(), 0, 0};
  if (parameter.type == ParameterType::kInteger) value.integer = parse_integer(text);
  if (parameter.type == ParameterType::kBoolean) value.integer = parse_boolean(text) ? 1 : 0;
  value.real = parameter.type == ParameterType::kReal ? parse_real(text)
                                                      : static_cast<double>(value.integer);
  return value;
}

qbench_constraints in_c_form(const Constraints& given) {
  static_assert(sizeof(Square) == sizeof(qbench_square) &&
                offsetof(Square, column) == offsetof(qbench_square, column));
  const auto squares = [](const std::vector<Square>& list) {
    return reinterpret_cast<const qbench_square*>(list.data());
  };
  return {sizeof(qbench_constraints), squares(given.queens),    given.queens.size(),
          squares(given.blocks),      given.blocks.size(),      given.sums.data(),
          given.sums.size(),          given.differences.data(), given.differences.size()};
}

// A solver may fill the buffer to its end, without a terminator.
std::string text_in(std::span<const char> buffer) {
  return valid_utf8({buffer.data(), strnlen(buffer.data(), buffer.size())});
}

}  // namespace

Call::Call(const NativeSolver& solver, const Problem& problem)
    : solver_(solver),
      task_(problem.task),
      function_(task_ == Task::kCount ? solver.entry.count : solver.entry.find) {
  for (const ParameterInfo& parameter : solver_.info.parameters) {
    values_.push_back(value_of(parameter, problem.parameters));
  }
  problem_.size = sizeof(problem_);
  problem_.n = problem.n;
  problem_.threads = solver.info.threaded ? problem.threads : 1;
  problem_.value_count = static_cast<std::uint32_t>(values_.size());
  problem_.values = values_.data();
  problem_.seed = problem.seed;
  problem_.solver_context = solver.entry.context;
  answer_.size = sizeof(answer_);
  if (!problem.constraints) return;
  constraints_ = in_c_form(*problem.constraints);
  problem_.constraints = &constraints_;
}

void Call::on_progress(std::function<void(double)> listener) {
  progress_ = std::move(listener);
  problem_.progress = [](void* self, double done) { static_cast<Call*>(self)->progress_(done); };
  problem_.progress_context = this;
}

Answer Call::answer_from(const Result& result, std::span<const std::uint32_t> columns) const {
  const bool answered = result.outcome == QBENCH_ANSWERED;
  if (task_ == Task::kCount) return {Answer::Kind::kCount, answered ? result.count : 0};
  return answered ? Answer{Answer::Kind::kBoard, 0, columns} : Answer{Answer::Kind::kNone};
}

Failure Call::failure_from(const Result& result) const {
  const auto failure = [message = text_in(answer_.message)](Status status, const char* otherwise) {
    return Failure{status, message.empty() ? otherwise : message};
  };
  switch (result.outcome) {
    case QBENCH_GAVE_UP:
      return failure(Status::kGaveUp, "the search ended without an answer");
    case QBENCH_UNSUPPORTED:
      return failure(Status::kUnsupported, "the solver does not take this problem");
    case QBENCH_TOO_LARGE:
      return failure(Status::kUnsupported, "the count does not fit in 64 bits");
    case QBENCH_OUT_OF_MEMORY:
      return failure(Status::kOutOfMemory, "an allocation failed");
    case QBENCH_ERROR:
      return failure(Status::kCrashed, "the solver reported an error");
    default:
      return {Status::kCrashed,
              fmt::format("returned {}, which is no qbench_outcome", result.outcome)};
  }
}

std::string Call::note() const { return text_in(answer_.note); }

}  // namespace qb

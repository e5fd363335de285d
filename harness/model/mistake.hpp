// The common mistakes that can explain a failure.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace qb {

enum class Mistake {
  kState,
  kUniqueCount,
  kHalfCount,
  kDoubleCount,
  kOffByOne,
  kOverflow,
  kSameCount,
  kIgnoresInput,
  kIgnoresConstraints,
  kMiddleColumn,
  kOneBased,
  kPrintsSize,
  kOtherTask,
  kOpensFile,
  kWantsArgument,
  kClassName,
  kDoesNotExit,
  kExitCode,
  kCompilerWarning,
  kSharedBoard,
  kUnreliable,
};

// As journals store it.
std::string name_of(Mistake mistake);
Mistake parse_mistake(std::string_view text);
std::string describe(Mistake mistake);
// For a journal that holds only the hint.
std::optional<Mistake> mistake_in(std::string_view hint);

}  // namespace qb

// Every parser that the project wrote, for libFuzzer and for the seeded mutations of the tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qb {

struct FuzzTarget {
  std::string name;
  // Bad input may throw a UserError. Anything else that it throws is a defect.
  void (*read)(std::string_view bytes);
  std::vector<std::string> good_inputs;
};

const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace qb

// Finds a program's convention, with a few untimed calls on small boards.
#pragma once

#include <functional>

#include "reader/output_form.hpp"

namespace qb {

struct ProbeCall {
  Convention convention;
  std::uint32_t n = 0;
  double timeout = 0;
  bool offers_all = false;  // N is on standard input and in input.txt, whatever the convention
};

// What was seen of one call.
struct CallReport {
  std::string text = {};  // where the convention has the answer
  std::optional<Failure> failure = {};
  bool has_exited = false;  // by itself, with any exit code
  double seconds = 0;
  bool read_standard_input = false;
  bool opened_input_file = false;
  bool wrote_output_file = false;
  std::string errors = {};  // the end of its standard error

  bool has_read() const { return read_standard_input || opened_input_file; }
};

struct Discovery {
  Reading reading;
  bool takes_input = false;                   // as far as could be seen
  bool has_printed = false;                   // anything, in a first call that ended well
  std::optional<Failure> first_failure = {};  // if no way of calling it ended well
};

Discovery discover_convention(const std::function<CallReport(const ProbeCall&)>& call,
                              const ConventionChoice& choice, double timeout);

}  // namespace qb

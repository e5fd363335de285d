// Turns Ctrl-C and its relatives into an exception at a moment of the program's choosing.
#pragma once

namespace qb {

struct Interrupted {
  int signal = 0;

  int exit_code() const { return 128 + signal; }
};

// From here on SIGINT, SIGTERM, SIGHUP and SIGQUIT end the program at once, with that exit code.
void exit_on_interrupts();

// From here on they are only noted, and cut short a blocking call.
void defer_interrupts();

void throw_if_interrupted();

}  // namespace qb

// Turns Ctrl-C and its relatives into an exception at a moment of the program's choosing.
#pragma once

#include <array>
#include <csignal>

namespace qb {

inline constexpr std::array<int, 4> kInterrupts{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

struct Interrupted {
  int signal = 0;

  int exit_code() const { return 128 + signal; }
};

// From here on they end the program at once, with that exit code.
void exit_on_interrupts();

// From here on they are only noted, and cut short a blocking call.
void defer_interrupts();

void throw_if_interrupted();

}  // namespace qb

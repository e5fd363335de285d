#include "process/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>

namespace qb {
namespace {

std::atomic<int> received = 0;

void handle_interrupts(void (*handler)(int)) {
  sigset_t handled;
  sigemptyset(&handled);
  for (const int number : kInterrupts) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // started by nohup
    action = {};
    action.sa_handler = handler;
    sigaction(number, &action, nullptr);
    sigaddset(&handled, number);
  }
  sigprocmask(SIG_UNBLOCK, &handled, nullptr);
}

}  // namespace

void exit_on_interrupts() {
  handle_interrupts([](int signal) { _exit(Interrupted{signal}.exit_code()); });
}

void defer_interrupts() {
  handle_interrupts([](int signal) { received = signal; });
}

void throw_if_interrupted() {
  if (received != 0) throw Interrupted{received};
}

}  // namespace qb

// Interrupts, and starting processes. A child gets a process group of its own, so that Ctrl-C on a
// terminal reaches only qbench.
#pragma once

#include <sys/types.h>

#include <array>
#include <csignal>
#include <functional>
#include <vector>

#include "util/files.hpp"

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

// Descriptors that become the child's standard streams; -1 stands for /dev/null.
struct Streams {
  int input = -1;
  int output = -1;
  int errors = -1;
};

// Gives this child its own process group and default signal handling, and makes it die with its
// parent.
void set_up_child();

void redirect(const Streams& streams);

// Runs `body` and ends this process at once, with any exception's message on standard error.
[[noreturn]] void exit_after(const std::function<void()>& body);

// Runs `body` in a copy of this process, which dies with it.
pid_t fork_child(const Streams& streams, const std::function<void()>& body);

// Where the system would find the program.
fs::path find_program(const std::string& name, const fs::path& folder);

// Replaces this process with another program, which starts in `folder` if that is given. Its stack
// may grow to at least `stack` bytes. This only returns by throwing a UserError.
void become_program(std::vector<std::string>& arguments, const std::string& folder,
                    std::uint64_t stack);

// The same in a child. A fork keeps this process's memory out of the child's peak.
pid_t fork_program(std::vector<std::string> arguments, const std::string& folder,
                   const Streams& streams);

// The largest stack that a program can have within this much memory.
std::uint64_t stack_within(std::uint64_t memory);

std::pair<Descriptor, Descriptor> socket_pair();

// A child that reads messages from its standard input, and may answer on the same socket.
struct Server {
  pid_t pid = 0;
  Descriptor socket;
};

// Google Benchmark reads V and BENCHMARK_* as it loads, so the child gets those under other names.
Server start_server(const fs::path& program, std::string_view argument, int errors,
                    std::vector<std::string> wrapper = {});

// Called in that child, this gives them their names back, for the solvers to see.
void restore_environment();

}  // namespace qb

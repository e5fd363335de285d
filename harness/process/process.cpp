#include "process/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <exception>

#include "util/error.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::vector<char*> argument_pointers(std::vector<std::string>& arguments) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  return pointers;
}

constexpr std::string_view kWithheld = "QBENCH_WITHHELD_";

std::vector<std::string> server_environment() {
  std::vector<std::string> variables;
  for (char** each = environ; *each != nullptr; ++each) {
    std::string& variable = variables.emplace_back(*each);
    if (variable.starts_with("V=") || variable.starts_with("BENCHMARK_"))
      variable.insert(0, kWithheld);
  }
  return variables;
}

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

void redirect(const Streams& streams) {
  const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  if (!nothing) fail_with_errno("open", "/dev/null");
  for (int stream = 0; const int source : {streams.input, streams.output, streams.errors})
    dup2(source < 0 ? nothing.get() : source, stream++);
}

void exit_after(const std::function<void()>& body) {
  try {
    body();
    _exit(0);
  } catch (const Interrupted& interruption) {
    _exit(interruption.exit_code());
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  } catch (...) {
    std::fputs("threw something that is not a std::exception", stderr);
  }
  _exit(127);
}

void set_up_child() {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int number : kInterrupts) std::signal(number, SIG_DFL);
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
}

pid_t fork_child(const Streams& streams, const std::function<void()>& body) {
  const pid_t child = fork();
  if (child < 0) fail_with_errno("start", "a process");
  if (child > 0) return child;

  set_up_child();
  exit_after([&] {
    redirect(streams);
    body();
  });
}

pid_t fork_program(std::vector<std::string> arguments, const std::string& folder,
                   const Streams& streams) {
  return fork_child(streams, [&] { become_program(arguments, folder, 0); });
}

void become_program(std::vector<std::string>& arguments, const std::string& folder,
                    std::uint64_t stack) {
  const std::vector<char*> pointers = argument_pointers(arguments);
  if (!folder.empty() && chdir(folder.c_str()) != 0) fail_with_errno("enter", folder);
  if (rlimit limit{}; getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < stack) {
    limit.rlim_cur = stack;
    setrlimit(RLIMIT_STACK, &limit);
  }
  execvp(pointers.front(), pointers.data());
  const std::string& name = arguments.front();
  if (errno == EACCES)
    throw UserError(
        "cannot run {}: it is not executable; put its interpreter, such as python3, before it",
        name);
  if (errno == ENOENT && arguments.size() == 1 && name.find(' ') != std::string::npos)
    throw UserError("cannot run {}: no such program; give it and its arguments as separate words",
                    quote(name));
  if (errno == ENOENT && name.find('/') != std::string::npos && access(name.c_str(), F_OK) == 0)
    throw UserError(
        "cannot run {}: the interpreter in its first line is missing; correct that line, and "
        "save the file without Windows line ends",
        name);
  if (errno != ENOENT || name.find('/') != std::string::npos) fail_with_errno("run", name);
  throw UserError(
      "cannot run {}: no such program on PATH; {}", name,
      access(name.c_str(), F_OK) == 0 ? "write ./" + name : "install it, or check its name");
}

std::uint64_t stack_within(std::uint64_t memory) {
  rlimit stack{};
  rlimit addresses{};
  getrlimit(RLIMIT_STACK, &stack);
  getrlimit(RLIMIT_AS, &addresses);
  // Each new thread reserves as much, which must fit the machine and any limit on addresses.
  if (addresses.rlim_cur != RLIM_INFINITY) return std::min(memory, stack.rlim_cur);
  const auto machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min({memory / 16 * 15, machine / 2, stack.rlim_max});
}

std::pair<Descriptor, Descriptor> socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail_with_errno("create", "a socket");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Server start_server(const fs::path& program, std::string_view argument, int errors,
                    std::vector<std::string> wrapper) {
  auto [ours, theirs] = socket_pair();
  // Unlike a fork, this costs the same however large this process is.
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  std::vector<std::string> words = std::move(wrapper);
  words.insert(words.end(), {program, std::string(argument)});
  std::vector<std::string> variables = server_environment();
  pid_t child = 0;
  errno = posix_spawnp(&child, words.front().c_str(), &actions, nullptr,
                       argument_pointers(words).data(), argument_pointers(variables).data());
  const bool started = errno == 0;
  posix_spawn_file_actions_destroy(&actions);
  if (!started) fail_with_errno("start", "a worker process");
  return {child, std::move(ours)};
}

void restore_environment() {
  for (char** each = environ; *each != nullptr; ++each) {
    if (std::string_view(*each).starts_with(kWithheld)) *each += kWithheld.size();
  }
}

void exit_on_interrupts() {
  handle_interrupts([](int signal) { _exit(Interrupted{signal}.exit_code()); });
}

void defer_interrupts() {
  handle_interrupts([](int signal) { received = signal; });
}

void throw_if_interrupted() {
  if (received != 0) throw Interrupted{received};
}

fs::path find_program(const std::string& name, const fs::path& folder) {
  const char* path = std::getenv("PATH");
  if (name.find('/') != std::string::npos || path == nullptr) return folder / name;
  for (const std::string& entry : split(path, ':')) {
    if (access((folder / entry / name).c_str(), X_OK) == 0) return folder / entry / name;
  }
  return name;
}

}  // namespace qb

#include "cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <new>

#include "cli/command.hpp"
#include "io/console.hpp"
#include "process/interrupt.hpp"
#include "text/words.hpp"
#include "worker/protocol.hpp"
#include "worker/worker.hpp"

namespace qb {
namespace {

// A file opened later would otherwise take the number of a closed stream, and be printed into.
void occupy_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

// Google Benchmark reads these as a worker starts, and some make it run nothing.
void forget_benchmark_variables() {
  std::vector<std::string> names;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (std::string_view(*entry).starts_with("BENCHMARK_")) names.push_back(split(*entry, '=')[0]);
  }
  for (const std::string& name : names) unsetenv(name.c_str());
}

}  // namespace

int run_program(int argc, char** argv,
                const std::function<int(const std::vector<std::string>&)>& body) {
  occupy_closed_streams();
  forget_benchmark_variables();
  exit_on_interrupts();
  std::signal(SIGPIPE, SIG_DFL);  // `qbench solve 1000000 | head -1` ends quietly
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is reported like a full disk
  return exit_code_of([&] {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 2 || words[0] != kWorkerArgument) return body(words);
    serve_one_job(std::stoi(words[1]));
    return kSuccess;
  });
}

int exit_code_of(const std::function<int()>& body) {
  try {
    return body();
  } catch (const Interrupted& interruption) {
    show_progress("");
    return interruption.exit_code();
  } catch (const BadResult& error) {
    log_error(error.what());
    return kFailure;
  } catch (const std::bad_alloc&) {
    log_error("there is not enough memory; raise the limit on it, or ask for less");
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  return kBadInput;
}

}  // namespace qb

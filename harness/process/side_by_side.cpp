#include "process/side_by_side.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <list>

#include "process/process.hpp"
#include "util/error.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

// It hands in "+" and its result, or "-" and an error.
class Copy {
 public:
  Copy(const Pieces& pieces, std::size_t number) : piece(number) {
    auto [ours, theirs] = socket_pair();
    pid_ = fork();
    if (pid_ < 0) fail_with_errno("start", "a process");
    exit_notice = std::move(ours);
    if (pid_ > 0) return;
    exit_after([&] {
      prctl(PR_SET_PDEATHSIG, SIGTERM);
      hide_progress();
      std::string result;
      try {
        result = "+" + pieces.work(number);
      } catch (const UserError& error) {
        result = std::string("-") + error.what();
      }
      write_all(result_.get(), result, "a result");
    });
  }
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;

  ~Copy() {
    kill(pid_, SIGTERM);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  std::string result() const {
    const std::string bytes(Mapping(result_.get()).bytes());
    if (bytes.empty())
      throw MachineFault("a process of qbench was killed; check the machine's free memory");
    if (bytes.front() == '-') throw MachineFault("{}", bytes.substr(1));
    return bytes.substr(1);
  }

  const std::size_t piece;
  Descriptor exit_notice;

 private:
  Descriptor result_ = memory_file();
  pid_t pid_ = 0;
};

void show_bar(const Pieces& pieces, std::size_t finished) {
  constexpr std::size_t kWidth = 30;
  show_progress(fmt::format("[{:<{}}] {} {}/{}", std::string(kWidth * finished / pieces.count, '#'),
                            kWidth, pieces.title, finished, pieces.count));
}

}  // namespace

void do_side_by_side(const Pieces& pieces, std::size_t jobs) {
  std::list<Copy> running;
  for (std::size_t started = 0, finished = 0; finished < pieces.count;) {
    while (running.size() < jobs && started < pieces.count) running.emplace_back(pieces, started++);
    show_bar(pieces, finished);
    std::vector<pollfd> events;
    for (const Copy& each : running) events.push_back({each.exit_notice.get(), POLLIN, 0});
    poll(events.data(), events.size(), 100);
    throw_if_interrupted();
    auto copy = running.begin();
    for (const pollfd& event : events) {
      if (event.revents == 0) {
        ++copy;
        continue;
      }
      pieces.done(copy->piece, copy->result());
      copy = running.erase(copy);
      ++finished;
    }
  }
}

}  // namespace qb

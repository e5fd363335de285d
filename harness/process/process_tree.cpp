#include "process/process_tree.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <map>
#include <numeric>
#include <sstream>

#include "process/file_view.hpp"
#include "util/files.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// A process can vanish while its folder is read, which only shortens the list.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code gone;
  for (fs::directory_iterator each(folder, gone), end; each != end; each.increment(gone)) {
    entries.push_back(each->path());
  }
  return entries;
}

std::vector<pid_t> listed_children(pid_t parent) {
  std::vector<pid_t> children;
  for (const fs::path& thread : entries_of(fmt::format("/proc/{}/task", parent))) {
    std::istringstream list(read_system_file(thread / "children"));
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

std::map<pid_t, std::vector<pid_t>> scan_children(const PidFilter& may_matter) {
  std::map<pid_t, std::vector<pid_t>> children;
  for (const fs::path& process : entries_of("/proc")) {
    const auto pid = static_cast<pid_t>(std::strtol(process.filename().c_str(), nullptr, 10));
    const std::string stat = pid > 0 && may_matter(pid) ? read_system_file(process / "stat") : "";
    // "pid (name) S parent ...", where the name may itself hold spaces and parentheses.
    const std::size_t name_end = stat.rfind(") ");
    if (name_end == std::string::npos || name_end + 3 >= stat.size()) continue;
    children[static_cast<pid_t>(std::strtol(&stat[name_end + 3], nullptr, 10))].push_back(pid);
  }
  return children;
}

// Without the kernel's own lists, all of /proc must be read.
std::function<std::vector<pid_t>(pid_t)> child_finder(const PidFilter& may_matter) {
  if (access("/proc/thread-self/children", R_OK) == 0) return listed_children;
  return [children = scan_children(may_matter)](pid_t parent) mutable { return children[parent]; };
}

bool any_pid(pid_t /*pid*/) { return true; }

pid_t newest_pid() {
  const std::string load = read_system_file("/proc/loadavg");
  return static_cast<pid_t>(std::strtol(split(load, ' ').back().c_str(), nullptr, 10));
}

std::uint64_t own_bytes(pid_t process) {
  std::istringstream sizes(read_system_file(fmt::format("/proc/{}/statm", process)));
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  return sizes >> mapped >> resident ? resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE))
                                     : 0;
}

std::uint64_t proportional_bytes(pid_t process) {
  const std::string sizes = read_system_file(fmt::format("/proc/{}/smaps_rollup", process));
  const std::size_t found = sizes.find("\nPss:");
  return found == std::string::npos ? own_bytes(process)
                                    : std::strtoull(&sizes[found + 5], nullptr, 10) * 1024;
}

bool has_children() {
  siginfo_t unused{};
  return waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
}

}  // namespace

ProcessTree::ProcessTree() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);  // an inherited SIG_IGN would discard exit statuses
  if (has_children()) spared_ = child_finder(any_pid)(getpid());
}

ProcessTree::~ProcessTree() {
  // In a sandbox, one signal stops even processes that multiply.
  if (is_in_a_view()) kill(-1, SIGKILL);
  // The children of a killed process become ours, so a pass may leave work for the next.
  for (std::vector<pid_t> left; !(left = members(any_pid)).empty();) {
    std::erase_if(left, [](pid_t member) { return kill(member, SIGKILL) != 0; });
    if (left.empty()) break;
    for (const pid_t member : left) waitpid(member, nullptr, 0);
  }
}

std::vector<pid_t> ProcessTree::members(const PidFilter& may_be_member) const {
  if (!has_children()) return {};
  const auto children_of = child_finder(may_be_member);
  std::vector<pid_t> found = children_of(getpid());
  std::erase_if(found, [&](pid_t child) { return std::ranges::count(spared_, child) != 0; });
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const pid_t child : children_of(found[next])) found.push_back(child);
  }
  return found;
}

double ProcessTree::seconds_lost(double elapsed) {
  for (const pid_t process : known_) {
    for (const fs::path& thread : entries_of(fmt::format("/proc/{}/task", process))) {
      std::istringstream numbers(read_system_file(thread / "schedstat"));
      if (double ran = 0, waited = 0; numbers >> ran >> waited)
        threads_[thread] = {ran * 1e-9, waited * 1e-9};
    }
  }
  double ran = 0;
  double waited = 0;
  for (const auto& [thread, seconds] : threads_) {
    ran += seconds.first;
    waited += seconds.second;
  }
  cpu_set_t cores{};
  sched_getaffinity(known_.empty() ? 0 : known_.front(), sizeof(cores), &cores);
  return seconds_lost_by(ran, waited, elapsed, std::max(1, CPU_COUNT(&cores)));
}

double seconds_lost_by(double ran, double waited, double elapsed, int cores) {
  // Threads that outnumber the cores wait for each other on an idle machine too.
  const double wanted = std::min(ran + waited, elapsed * cores);
  return std::max(0.0, wanted - ran) / std::max(1.0, wanted / elapsed);
}

std::uint64_t ProcessTree::resident_bytes() {
  // This runs while a solver is timed, so it looks only at processes younger than this one.
  const pid_t own = getpid();
  const pid_t newest = newest_pid();
  known_ = members([&](pid_t pid) {
    const bool wrapped = newest <= own;
    const bool younger = wrapped ? pid > own || pid <= newest : pid > own && pid <= newest;
    return younger || newest == 0 || std::ranges::count(known_, pid) != 0;
  });
  const auto total = [this](auto bytes) {
    return std::transform_reduce(known_.begin(), known_.end(), std::uint64_t{0}, std::plus(),
                                 bytes);
  };
  if (known_.size() < 2) return total(own_bytes);

  // Walking the page tables is slow, so it gets at most a tenth of the time.
  const double start = clock_.seconds();
  if (start < next_shared_count_) return shared_count_;
  const std::uint64_t before = total(own_bytes);
  const std::uint64_t shares = total(proportional_bytes);
  // A process that ends meanwhile hands its share to the others, which would count it again.
  const std::uint64_t ended = before - std::min(before, total(own_bytes));
  next_shared_count_ = start + 10 * (clock_.seconds() - start);
  return shared_count_ = shares - std::min(shares, ended);
}

}  // namespace qb

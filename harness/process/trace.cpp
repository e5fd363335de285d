#include "process/trace.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "process/process.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// Which arguments of a system call name a file.
struct FileCall {
  long number = 0;
  std::size_t path = 0;  // one that is not the first follows the descriptor of its folder
  int flags = -1;
  bool writes = false;
  bool has_folder = path > 0;
};

constexpr auto kFileCalls = std::to_array<FileCall>({
    {SYS_openat, 1, 2},
    {SYS_newfstatat, 1},
    {SYS_statx, 1},
    {SYS_execve, 0},
    {SYS_renameat2, 3, -1, true},
#ifdef SYS_renameat
    {SYS_renameat, 3, -1, true},
#endif
#ifdef SYS_open
    {SYS_open, 0, 1},
    {SYS_stat, 0},
    {SYS_creat, 0, -1, true},
    {SYS_rename, 1, -1, true, false},
#endif
});

void note_call(pid_t thread, int log) {
  __ptrace_syscall_info info{};
  ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof(info), &info);
  const auto* call =
      std::ranges::find(kFileCalls, static_cast<long>(info.entry.nr), &FileCall::number);
  if (info.op != PTRACE_SYSCALL_INFO_ENTRY || call == kFileCalls.end()) return;
  const auto& arguments = info.entry.args;
  std::array<char, PATH_MAX + 1> name{};
  const Descriptor memory(open(fmt::format("/proc/{}/mem", thread).c_str(), O_RDONLY));
  if (pread(memory.get(), name.data(), PATH_MAX, static_cast<off_t>(arguments[call->path])) <= 0 ||
      name[0] == 0)
    return;
  const int folder = call->has_folder ? static_cast<int>(arguments[call->path - 1]) : AT_FDCWD;
  std::error_code gone;
  const fs::path start =
      fs::read_symlink(folder == AT_FDCWD ? fmt::format("/proc/{}/cwd", thread)
                                          : fmt::format("/proc/{}/fd/{}", thread, folder),
                       gone);
  const bool writes =
      call->writes || (call->flags >= 0 && (arguments[call->flags] & O_ACCMODE) != O_RDONLY);
  write_all(log, (writes ? "w" : "r") + (start / name.data()).native() + '\0', "a trace");
}

}  // namespace

void trace_files(const std::function<void()>& program, int log) {
  const pid_t child = fork();
  if (child == 0) {
    exit_after([&] {
      if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0) fail_with_errno("trace", "a program");
      raise(SIGSTOP);
      program();
    });
  }
  // The program must get its time to clean up after a timeout, and it ends with this process.
  std::signal(SIGTERM, SIG_IGN);
  prctl(PR_SET_NAME, "qbench-tracer");
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child || !WIFSTOPPED(status))
    throw UserError("cannot trace a program");
  ptrace(PTRACE_SETOPTIONS, child, nullptr,
         PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
             PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL);
  ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
  for (pid_t thread = 0; (thread = waitpid(-1, &status, __WALL)) > 0;) {
    if (!WIFSTOPPED(status) && thread == child) return;
    if (!WIFSTOPPED(status)) continue;
    const int signal = WSTOPSIG(status);
    if (signal == (SIGTRAP | 0x80)) note_call(thread, log);
    const bool is_for_the_tracer = (signal & 0x7F) == SIGTRAP || signal == SIGSTOP;
    ptrace(PTRACE_SYSCALL, thread, nullptr, static_cast<long>(is_for_the_tracer ? 0 : signal));
  }
}

FilesUsed files_in(std::string_view log) {
  FilesUsed used;
  for (const std::string& record : split(log, '\0')) {
    if (!record.empty())
      (record.front() == 'w' ? used.written : used.read)
          .insert(fs::path(record.substr(1)).lexically_normal());
  }
  return used;
}

}  // namespace qb

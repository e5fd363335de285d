#include "process/confinement.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/securebits.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "process/file_view.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/regex.hpp"

namespace qb {
namespace {

constexpr uid_t kNobody = 65534;
constexpr rlim_t kMaxTasks = 4096;

void must(long result, const char* action, const char* what) {
  if (result < 0) fail_with_errno(action, what);
}

// Namespaces leave these open: other kinds of socket, the user's keys, and the first process's
// limits.
const std::string& system_call_filter() {
  static const std::string program = [] {
    const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                        seccomp_release);
    const auto deny = [&](int call, const std::vector<scmp_arg_cmp>& conditions = {}) {
      seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EPERM), call,
                             static_cast<unsigned>(conditions.size()), conditions.data());
    };
    deny(SCMP_SYS(socket), {{0, SCMP_CMP_NE, AF_UNIX, 0}});
    deny(SCMP_SYS(prlimit64), {{0, SCMP_CMP_MASKED_EQ, 0xFFFFFFFF, 1}});
    for (const int call : {SCMP_SYS(add_key), SCMP_SYS(keyctl), SCMP_SYS(request_key),
                           SCMP_SYS(io_uring_setup), SCMP_SYS(syslog)})
      deny(call);
    const Descriptor file = memory_file();
    must(seccomp_export_bpf(filter.get(), file.get()), "make", "a filter of system calls");
    return std::string(Mapping(file.get()).bytes());
  }();
  return program;
}

void apply_filter(std::string program) {
  const sock_fprog filter{static_cast<unsigned short>(program.size() / sizeof(sock_filter)),
                          reinterpret_cast<sock_filter*>(program.data())};
  // Without the flag, older kernels slow a filtered process down against Spectre.
  must(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter),
       "filter", "system calls");
}

void become_nobody() {
  prctl(PR_SET_KEEPCAPS, 1);
  must(setgroups(0, nullptr) | setgid(kNobody) | setuid(kNobody), "become", "the user nobody");
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  syscall(SYS_capget, &header, sets.data());
  // A program must not be found, or a folder entered, with root's right to every file.
  sets[0].effective = sets[0].permitted & ~(1U << CAP_DAC_OVERRIDE | 1U << CAP_DAC_READ_SEARCH);
  must(syscall(SYS_capset, &header, sets.data()), "keep", "capabilities");
}

void keep_only_harmless_variables() {
  std::vector<std::string> kept{"HOME=" + temporary_folder().string(),
                                "TMPDIR=" + temporary_folder().string()};
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view variable = *each;
    for (const char* start : {"LANG=", "LC_", "TZ=", "OMP_", "LD_LIBRARY_PATH=", "JAVA_HOME="}) {
      if (variable.starts_with(start)) kept.emplace_back(variable);
    }
  }
  clearenv();
  for (const std::string& variable : kept) putenv(strdup(variable.c_str()));
}

struct Identity {
  uid_t user = geteuid();
  gid_t group = getegid();
};

void confine(const Sandbox& sandbox, bool may_write, const Identity& outside,
             const fs::path& scratch) {
  const bool is_strangers =
      sandbox.level == Confinement::kFull || sandbox.level == Confinement::kUser;
  const bool has_namespaces = sandbox.level >= Confinement::kWrites;
  setenv("TMPDIR", has_namespaces ? "/tmp" : scratch.c_str(), 1);
  if (is_strangers) keep_only_harmless_variables();
  for (const std::string& variable : sandbox.environment) putenv(strdup(variable.c_str()));
  if (sandbox.level == Confinement::kNone) return;

  if (has_namespaces && outside.user != 0) {
    write_file("/proc/self/setgroups", "deny");
    write_file("/proc/self/uid_map", fmt::format("{0} {0} 1", outside.user));
    write_file("/proc/self/gid_map", fmt::format("{0} {0} 1", outside.group));
  }
  if (has_namespaces) enter_file_view(sandbox, may_write);
  // The root of a container that has no other user stays what it is, without its capabilities.
  if (is_strangers && outside.user == 0 &&
      (!has_namespaces || setgid(kNobody) == 0 || errno != EINVAL))
    become_nobody();
  // Root would get its capabilities back with each program that it runs.
  if (has_namespaces)
    must(prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NOROOT_LOCKED), "drop", "root's powers");
  must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "drop", "privileges");
  prctl(PR_SET_DUMPABLE, 0);
  setsid();
  if (rlimit limit{}; getrlimit(RLIMIT_NPROC, &limit) == 0 && limit.rlim_cur > kMaxTasks) {
    limit = {kMaxTasks, kMaxTasks};
    setrlimit(RLIMIT_NPROC, &limit);
  }
  if (has_namespaces) apply_filter(system_call_filter());
}

pid_t fork_into_namespaces(const Identity& identity) {
  system_call_filter();  // made once, and not in each child
  const long flags = CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | SIGCHLD |
                     (identity.user == 0 ? 0 : CLONE_NEWUSER);
  return static_cast<pid_t>(syscall(SYS_clone, flags, nullptr, nullptr, nullptr, nullptr));
}

}  // namespace

Server start_sandbox(const Sandbox& sandbox, bool may_write, const fs::path& scratch, int errors,
                     const std::function<void()>& serve) {
  const bool wants_namespaces = sandbox.level >= Confinement::kWrites;
  const Identity identity;
  auto [ours, theirs] = socket_pair();
  const pid_t child = wants_namespaces ? fork_into_namespaces(identity) : fork();
  if (child < 0) fail_with_errno("create", wants_namespaces ? "namespaces" : "a process");
  if (child > 0) return {child, std::move(ours)};
  exit_after([&, input = theirs.get()] {
    redirect({.input = input, .errors = errors});
    // Those of the user's shell, and of other sandboxes, must not be reached from here.
    closefrom(STDERR_FILENO + 1);
    // The first process of a namespace gets only the signals that it has a handler for.
    for (const int number : kInterrupts) std::signal(number, SIG_DFL);
    std::signal(SIGCONT, SIG_DFL);
    confine(sandbox, may_write, identity, scratch);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    serve();
  });
}

FreshStart::FreshStart(std::uint64_t writable_bytes) {
  if (!is_in_a_view()) {
    scratch_.emplace();
    return;
  }
  renew_scratch_space(writable_bytes);
  must(unshare(CLONE_NEWIPC), "create", "namespaces");
}

fs::path FreshStart::folder() const { return scratch_ ? scratch_->path() : kWorkingFolder; }

std::optional<std::string> denial_in(const std::string& message, const Sandbox& sandbox) {
  static const std::array rules{
      std::pair(Regex("(?i)Read-only file system|Permission denied"),
                std::string("a program may write only in its working folder")),
      std::pair(Regex("(?i)No space left on device"),
                fmt::format("a program may write at most {} in 50,000 files",
                            readable_bytes(kMaxWritten))),
      std::pair(
          Regex("(?i)Operation not permitted|No such process|name resolution|UnknownHost"),
          std::string("a program may not use the network, other processes or special rights")),
      std::pair(Regex("FileNotFound|NoSuchFile|ENOENT|error: (?:/|\\.\\./).*No "
                      "such file"),
                std::string("a program starts in an empty folder, and can read only the system and "
                            "what lies beside its source"))};
  if (sandbox.level < Confinement::kWrites) return std::nullopt;
  for (const auto& [sign, rule] :
       std::span(rules).first(sandbox.level == Confinement::kFull ? 4 : 3)) {
    if (sign.find_in(message)) return rule;
  }
  return std::nullopt;
}

}  // namespace qb

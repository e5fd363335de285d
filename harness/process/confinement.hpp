// Starts a process inside a sandbox, which the kernel's namespaces and a filter of system calls
// make.
//
// That process is the first of its namespaces, so nothing below it can signal it,
// and all below it end with it. It keeps its capabilities there, to give each call new scratch
// space. Every program that it starts loses them.
#pragma once

#include <optional>

#include "process/process.hpp"
#include "process/sandbox.hpp"

namespace qb {

constexpr std::size_t kMaxProcesses = 512;
constexpr std::uint64_t kMaxWritten = 256 << 20;

// Runs `serve` in a confined copy of this process, with its socket as standard input and `errors`
// as standard error. Only if it `may_write` does it get the sandbox's writable folders. `scratch`
// is its TMPDIR where the sandbox has no namespaces.
Server start_sandbox(const Sandbox& sandbox, bool may_write, const fs::path& scratch, int errors,
                     const std::function<void()>& serve);

// A new, empty folder for one call. In a sandbox, nothing else that earlier calls wrote is left
// either.
class FreshStart {
 public:
  explicit FreshStart(std::uint64_t writable_bytes = kMaxWritten);

  fs::path folder() const;

 private:
  std::optional<ScratchFolder> scratch_;  // without namespaces
};

// Tells a program's author which rule its failure ran into, if it seems to be one.
std::optional<std::string> denial_in(const std::string& message, const Sandbox& sandbox);

}  // namespace qb

// The two kinds of process below the supervisor.
//
// The keeper takes jobs one after another. It starts a process for each sample and enforces its
// limits. No solver code runs in it, so it can still end the solver's processes if the supervisor
// is killed. A worker calls a plugin for one sample. It is newly executed, so that nothing carries
// over from the last sample and a lucky memory layout averages out.
#pragma once

#include <span>

namespace qb {

constexpr const char* kEndedItsProcess =
    "ended its process without an answer; return instead of calling exit()";

// If the program's arguments make it the keeper or a worker, this does that job and exits.
void serve_if_asked(std::span<char*> arguments);

}  // namespace qb

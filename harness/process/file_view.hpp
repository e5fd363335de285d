// The files that a confined program sees: a new root folder, with read-only parts of the real one.
#pragma once

#include <cstdint>

#include "process/sandbox.hpp"

namespace qb {

// Makes that folder the root of this process, which must have a mount namespace of its own.
void enter_file_view(const Sandbox& sandbox, bool may_write);

// Only the first process of a sandbox enters one.
bool is_in_a_view();

// Puts empty file systems of this size at /tmp and /dev/shm, with the working folder in the first.
void renew_scratch_space(std::uint64_t bytes);

constexpr const char* kWorkingFolder = "/tmp/.working-folder";

// The real /tmp lies below this in a view, and links in the new one lead there.
constexpr std::string_view kOutside = "/.outside";

}  // namespace qb

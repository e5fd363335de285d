// Sees which files a program and its children use, by stopping them at each system call.
#pragma once

#include <functional>
#include <set>

#include "util/files.hpp"

namespace qb {

struct FilesUsed {
  std::set<fs::path>
      read;  // or only looked at, as Python does with the source of a compiled module
  std::set<fs::path> written;
};

// Runs `program` in a child until that ends, and writes what it used to the descriptor. Throws a
// UserError if the system forbids tracing.
void trace_files(const std::function<void()>& program, int log);

FilesUsed files_in(std::string_view log);

}  // namespace qb

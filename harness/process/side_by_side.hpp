// Does independent pieces of work at the same time, each in a copy of this process.
#pragma once

#include <functional>
#include <string>

namespace qb {

struct Pieces {
  std::string title;  // of the progress bar
  std::size_t count = 0;
  // Runs in a copy, so only what it returns is kept.
  std::function<std::string(std::size_t)> work;
  // Runs in this process, in the order in which the pieces end.
  std::function<void(std::size_t, const std::string&)> done;
};

// A UserError in a piece ends them all, and is thrown here as a MachineFault. Throws Interrupted.
void do_side_by_side(const Pieces& pieces, std::size_t jobs);

}  // namespace qb

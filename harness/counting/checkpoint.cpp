#include "counting/checkpoint.hpp"

#include <fmt/format.h>

#include <utility>

#include "counting/checkpoint_line.hpp"
#include "io/console.hpp"
#include "text/error.hpp"

namespace qb {
namespace {

// A unit this long is worth the wait until it would survive a power cut.
constexpr double kSyncedSeconds = 1;

}  // namespace

Checkpoint::Checkpoint(const fs::path& file, Sums& sums)
    : file_(file), header_(header_of(*sums.scheme)) {
  if (file_.size() > 0) file_.keep_only(sums.read(file));
  if (file_.size() == 0) file_.append(header_ + "\n");
}

void Checkpoint::note(Part part, bool finished) {
  file_.append(sealed(header_, fmt::format("part={}/{} state={}", part.index, part.count,
                                           finished ? "finished" : "begun")) +
               "\n");
}

void Checkpoint::add(const UnitSum& sum) {
  const std::string line =
      sealed(header_, fmt::format("unit={} sum={} seconds={:.3f} note={} host={}", sum.unit,
                                  sum.sum, sum.seconds, sum.note, sum.host));
  try {
    file_.append(line + "\n");
    if (sum.seconds >= kSyncedSeconds) file_.sync();
  } catch (const UserError& error) {
    // Only the first error of all threads is shown.
    if (std::exchange(has_failed_, true)) log_warning("this line was not saved either:\n" + line);
    throw UserError(
        "{}. The units in the file are safe. To keep the latest too, add this line to it:\n{}",
        error.what(), line);
  }
}

}  // namespace qb

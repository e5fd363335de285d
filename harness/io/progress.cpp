#include "io/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

#include "io/console.hpp"
#include "text/readable.hpp"

namespace qb {

void ProgressLine::update(double done) {
  const std::lock_guard lock(mutex_);
  const double now = clock_.seconds();
  if (now < next_draw_ || !(done > already_done_ && done < 1)) return;
  next_draw_ = now + 0.2;
  const double left = std::ceil(now * (1 - done) / (done - already_done_));
  const std::string text =
      fmt::format("{}: {:.1f}%, about {} left", title_, done * 100, readable_limit(left));
  show_progress(text);
  if (now >= next_log_ && isatty(STDERR_FILENO) == 0) {
    next_log_ = now + 60;
    log_info(text);
  }
}

}  // namespace qb

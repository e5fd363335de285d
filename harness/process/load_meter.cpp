#include "process/load_meter.hpp"

#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "util/files.hpp"

namespace qb {

double LoadMeter::other_load(double own_cpu_seconds) {
  constexpr double kMinSeconds = 0.5;  // the kernel counts in ticks of 10 ms
  if (start_ && clock_.seconds() < kMinSeconds) return latest_;
  const Totals now = read(own_cpu_seconds);
  if (start_ && now.all > start_->all) {
    const double others = now.busy - start_->busy - (now.own - start_->own);
    latest_ = std::clamp(others / (now.all - start_->all), 0.0, 1.0);
  }
  start_ = now;
  clock_ = {};
  return latest_;
}

LoadMeter::Totals LoadMeter::read(double own_cpu_seconds) {
  Totals totals{own_cpu_seconds};
  std::istringstream line(read_system_file("/proc/stat"));
  line.ignore(3);  // "cpu", and then user, nice, system, idle, iowait, irq, softirq and steal
  double ticks = 0;
  for (int field = 0; field < 8 && line >> ticks; ++field) {
    const double seconds = ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
    totals.all += seconds;
    if (field != 3 && field != 4) totals.busy += seconds;
  }
  return totals;
}

}  // namespace qb
